"""Hands a launch to a real device: its buffers go there as bytes, and come back."""

from collections.abc import Sequence

import numpy as np

from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import accesses, layout
from mlir_lens.simulator.access_checks import missing
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import Allocation, split_addresses
from mlir_lens.simulator.state import Device, Place
from mlir_lens.simulator.values import Lanes

_SPARE_BYTES = bytes(8)
"""For an argument with no elements, since no buffer may be empty."""


def _in_memory(host: Machine, type: Type, value: Lanes) -> tuple[Allocation, int]:
    """A number is passed in a buffer of its own."""
    address = value
    if not isinstance(type, PointerType):
        address = host.allocate_on_stack("an argument", layout.size_of(type))
        accesses.store(host, type, address, value)
    starts, offsets = split_addresses(np.array([host.uniform(address, "the buffer")]))
    if (allocation := host.run.memory.at(int(starts[0]))) is None:
        raise missing(host, int(starts[0]), "reads", 0)
    return allocation, int(offsets[0])


def offload(
    host: Machine, device: Device, kernel: Operation, launch: Launch, arguments: Sequence[tuple[Type, Lanes]]
) -> None:
    """Arguments that share memory here share a buffer there. Nothing that comes back is undefined."""
    located = [_in_memory(host, type, value) for type, value in arguments]
    numbers = {allocation: at for at, allocation in enumerate(dict.fromkeys(each for each, _ in located))}
    at_end = {allocation for allocation, offset in located if offset >= allocation.pitch}
    before = [each.cells.tobytes() + _SPARE_BYTES * (each in at_end) for each in numbers]
    after = device.dispatch(kernel, launch, before, [Place(numbers[each], offset) for each, offset in located])
    for allocation, old, new in zip(numbers, before, after, strict=True):
        if new != old:
            allocation.cells[:] = np.frombuffer(new, allocation.cells.dtype, len(allocation.cells))
            allocation.last_store = host.op
        if allocation.causes is not None:
            allocation.causes[:] = 0
