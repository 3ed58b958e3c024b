"""Runs a program's host code in the simulator, and its kernels on a real device."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from mlir_lens.analysis.calls import kernels_launched_by
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ide.running.programs import Program
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.patterns import PassError
from mlir_lens.simulator.faults import CannotRun, UsageError
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import Chip

if TYPE_CHECKING:  # it imports the lowering, which a run in the simulator does not need
    from mlir_lens.devices.vulkan import VulkanDevice


def opened(options: Options, program: Program) -> AbstractContextManager["VulkanDevice | None"]:
    """The device that the options name, if they do. Raises `UsageError`."""
    if options.device is None:
        return nullcontext()
    if options.watch:
        raise UsageError("only the simulator can show what each lane held, so --watch does not go with --device vulkan")
    if next(kernels_launched_by(program.function), None) is None and not program.has_lowerings:
        raise UsageError(f"@{program.name} is no kernel and launches none, so nothing would run on the device")
    from mlir_lens.devices.vulkan import VulkanDevice

    return VulkanDevice(options.device, options.limits.seconds)


def chip_like(device: "VulkanDevice", program: Program, choice: ChipChoice) -> Chip:
    return replace(program.chip(choice), subgroup_size=device.description.subgroup_size)


def _outlined(function: Operation) -> Operation:
    """A copy in which each `gpu.launch` has become a kernel of its own."""
    from mlir_lens.passes.transforms import gpu_outlining

    launches = [op for op in kernels_launched_by(function) if op.name == "gpu.launch"]
    if not launches:
        return function
    cloner = Cloner()
    cloner.op([*function.ancestors()][-1])
    try:
        for module in dict.fromkeys(cloner.ops[launch].enclosing("builtin.module") for launch in launches):
            assert module
            gpu_outlining.outline_kernels(module, gpu_outlining.Options())
    except PassError as error:
        raise CannotRun(error.op, error.reason) from None
    return cloner.ops[function]


def simulation_on(
    device: "VulkanDevice", program: Program, options: Options, chip: Chip, write: Callable[[str], object] | None = None
) -> Simulation:
    simulation = Simulation(_outlined(program.on_the_gpu()), options, chip, write=write)
    simulation.run.device = device
    return simulation
