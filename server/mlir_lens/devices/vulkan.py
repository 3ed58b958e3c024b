"""A Vulkan device, to which the simulator hands its launches."""

from collections.abc import Sequence
from math import prod
from typing import Self

from mlir_lens.devices.connection import Connection, TimeLimit
from mlir_lens.devices.messages import Binding, Description, DeviceError, Dispatch, Open, Triple
from mlir_lens.devices.shaders import Shader, shader_for
from mlir_lens.extras import vulkan_driver_hint
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.simulator.faults import CannotRun, Fault, UsageError
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.state import Place

_SECONDS_TO_START = 60


def _listing(devices: Sequence[Description]) -> str:
    return ", ".join(f"vulkan:{at} is {each.name}" for at, each in enumerate(devices))


def _chosen(devices: Sequence[Description], wanted: str) -> int:
    if not devices:
        raise DeviceError(f"there is no device with Vulkan 1.2 or later; {vulkan_driver_hint()}")
    if wanted.isdecimal():
        fitting = [at for at in range(len(devices)) if str(at) == wanted]
    else:
        fitting = [at for at, each in enumerate(devices) if wanted.lower() in each.name.lower()]
    if not fitting:
        raise DeviceError(f"there is no device vulkan:{wanted}; {_listing(devices)}")
    return min(fitting, key=lambda at: (devices[at].is_cpu, not devices[at].is_discrete))


class VulkanDevice:
    def __init__(self, wanted: str, seconds: float) -> None:
        """`wanted` is a number or a part of a name, and `seconds` is for each launch. Raises `UsageError`."""
        self._seconds = seconds
        self._shaders: dict[tuple[Operation, Triple], Shader] = {}
        self._by_lowered: dict[Operation, Shader] = {}
        try:
            self._connection = Connection()
        except DeviceError as error:
            raise UsageError(str(error)) from None
        try:
            self._all: list[Description] = self._connection.ask(None, _SECONDS_TO_START)
            number = _chosen(self._all, wanted)
            self._connection.ask(Open(number), _SECONDS_TO_START)
        except DeviceError as error:
            self._connection.close()
            raise UsageError(str(error)) from None
        self.description = self._all[number]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    @property
    def announcement(self) -> str:
        others = f" ({_listing(self._all)})" if self._all[1:] else ""
        return f"running on {self.description.name}, with {self.description.subgroup_size} lanes{others}"

    def _refusal(self, op: Operation, reason: str) -> CannotRun:
        return CannotRun(op, f"cannot run on {self.description.name}: {reason}")

    def prepared(self, kernel: Operation, launch: Launch) -> Operation:
        limits = self.description.limits
        for what, sizes, most in (("block", launch.block, limits.block), ("grid", launch.grid, limits.grid)):
            if any(size > limit for size, limit in zip(sizes, most, strict=True)):
                raise self._refusal(kernel, f"its {what} is {sizes}, and the device allows at most {most}")
        if (threads := prod(launch.block)) > limits.threads:
            raise self._refusal(kernel, f"its block has {threads} threads, and the device allows {limits.threads}")
        if prod(launch.cluster) > 1:
            raise self._refusal(kernel, "Vulkan has no clusters of blocks")
        if (kernel, launch.block) not in self._shaders:
            try:
                shader = shader_for(kernel, launch.block, self.description)
            except PassError as error:
                raise self._refusal(error.op, error.reason) from None
            self._shaders[kernel, launch.block] = self._by_lowered[shader.kernel] = shader
        return self._shaders[kernel, launch.block].kernel

    def dispatch(self, kernel: Operation, launch: Launch, buffers: list[bytes], places: Sequence[Place]) -> list[bytes]:
        shader, limits = self._by_lowered[kernel], self.description.limits
        bindings = [Binding(*slot, *place) for slot, place in zip(shader.slots, places, strict=True)]
        for at, each in enumerate(bindings):
            if (size := len(buffers[each.buffer]) - each.offset) > (most := limits.buffer_bytes[each.storage_class]):
                raise self._refusal(kernel, f"argument {at} has {size} bytes, and the device allows {most}")
            if each.offset % (alignment := limits.alignment[each.storage_class]):
                start = f"argument {at} starts at byte {each.offset} of its buffer"
                raise self._refusal(kernel, f"{start}, and the device needs a multiple of {alignment}")
        job = Dispatch(shader.binary, kernel.string("sym_name"), launch.grid, launch.block, buffers, bindings)
        try:
            contents: list[bytes] = self._connection.ask(job, self._seconds)
        except TimeLimit as error:
            raise Fault(kernel, f"{error}; the kernel may never end, or need a higher --max-seconds") from None
        except DeviceError as error:
            raise Fault(kernel, str(error)) from None
        return contents
