"""Runs a program before and after each lowering, on the same inputs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mlir_lens.analysis.calls import kernels_launched_by
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.devices.vulkan import VulkanDevice
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, entry_point_abi
from mlir_lens.document.rewriting.attempts import CannotRewrite, attempt
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.ide.running.on_device import chip_like, simulation_on
from mlir_lens.ide.running.programs import LOWERED_FUNCTIONS, Program
from mlir_lens.ir import Operation
from mlir_lens.passes.default_path import home_of, take_default_path, takes_default_path
from mlir_lens.passes.lowering import TARGET_TITLES, lowering_to
from mlir_lens.passes.migrations.detours import to_base
from mlir_lens.passes.transforms import gpu_outlining
from mlir_lens.simulator.comparing import Reference, outcome_of
from mlir_lens.simulator.faults import CannotRun, Fault, UsageError
from mlir_lens.simulator.kernels import functions_in, stated_block_size
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import Chip, Vendor, chip_named
from mlir_lens.text.diagnostics import Diagnostic

_TARGETS = {Vendor.NVIDIA: "nvvm", Vendor.AMD: "rocdl"}
_USUAL_CHIPS = ("sm_90", "gfx942", "gfx1100")
"""One for each vendor and subgroup size."""


class Variant(NamedTuple):
    target: str
    subgroup_size: int
    chip: Chip
    device: VulkanDevice | None = None
    """Runs the lowered kernels, in place of the simulator."""

    @property
    def title(self) -> str:
        if self.device:
            return f"{TARGET_TITLES[self.target]} on {self.device.description.name}, {self.subgroup_size} lanes"
        chip = "" if self.target == "spirv" else f" for {self.chip.name}"
        return f"{TARGET_TITLES[self.target]}{chip}, {self.subgroup_size} lanes"


class Verdict(NamedTuple):
    variant: Variant
    problem: Diagnostic | None = None
    """The first difference, or why there could be no comparison."""
    is_skipped: bool = False

    @property
    def summary(self) -> str:
        if self.problem is None:
            return f"{self.variant.title}: same"
        return f"{self.variant.title}: {f'skipped: {self.problem.message}' if self.is_skipped else 'differs'}"


def variants_for(program: Program, choice: ChipChoice, device: VulkanDevice | None = None) -> list[Variant]:
    """The chip that was asked for, or those that the module names, or else the usual ones; and SPIR-V.

    With a device, it alone.
    """
    if device:
        return [Variant("spirv", device.description.subgroup_size, chip_like(device, program, choice), device)]
    if not program.has_lowerings:
        raise UsageError(f"@{program.name} runs no kernel of the gpu dialect, so there is no lowering to compare")
    kernel = next(kernels_launched_by(program.function), program.function)
    usual = {
        (chip.vendor, chip.subgroup_size): chip for chip in (*map(chip_named, _USUAL_CHIPS), choice.fallback) if chip
    }
    size, targets = program.chip(choice).subgroup_size, targets_at(kernel, choice)
    is_stated = targets.chosen_by in ("--target", "module") and targets.chips
    chips = list(targets.chips if is_stated else usual.values())
    native = [Variant(_TARGETS[chip.vendor], chip.subgroup_size, chip) for chip in chips]
    return [*native, Variant("spirv", size, replace(chips[0], subgroup_size=size))]


class Comparison:
    def __init__(self, program: Program, options: Options) -> None:
        self._program = program
        self._function = program.at_base()
        self._options = replace(options, watch=None, keeps_going=False)
        self._references: dict[int, Reference] = {}

    def _fix_block_size(self, kernel: Operation, variant: Variant) -> None:
        """Some lowerings to SPIR-V need one, and the text may not tell which the run has used."""
        launches = self._references[variant.subgroup_size].launches
        sizes = {launch.block for launched, launch in launches if launched.origin is kernel.origin}
        if len(sizes) == 1 and not stated_block_size(kernel):
            kernel.set_attribute(ENTRY_POINT_ABI, entry_point_abi(sizes.pop()))

    def _unlowered(self, chip: Chip, trial: int) -> Simulation:
        return Simulation(self._function, self._options, chip, keeps_undefined=True, trial=trial)

    def _lowered(self, variant: Variant) -> Simulation:
        """The host's code stays as it is, and launches the lowered kernels."""
        if variant.device:
            return simulation_on(variant.device, self._program, self._options, variant.chip)
        chunk, function = self._program
        draft = Draft(chunk, chunk.module.regions[0].entry.ops)
        entry = draft.copy_of(function)
        with attempt(draft, function):
            if takes_default_path(entry):
                take_default_path(home_of(entry))
            if any(op.name == "gpu.launch" for op in kernels_launched_by(entry)) and entry.parent:
                gpu_outlining.outline_kernels(entry.parent, gpu_outlining.Options())
            kernels = list(kernels_launched_by(entry))
            for kernel in kernels if variant.target == "spirv" else ():
                self._fix_block_size(kernel, variant)
            for module in dict.fromkeys(filter(None, (kernel.enclosing("gpu.module") for kernel in kernels))):
                lowering_to(variant.target).lower_modules([module], ChipChoice(forced=variant.chip))
        to_base(draft.root)
        if is_kernel(function):
            entry, kernels = self._function, [self._function]
        # One linalg op may give several kernels, which keep their order.
        lowered = defaultdict[object, list[Operation]](list)
        for op in functions_in(draft.root):
            if op.name in LOWERED_FUNCTIONS and is_kernel(op):
                lowered[op.origin].append(op)
        replacements = {kernel: lowered[kernel.origin].pop(0) for kernel in dict.fromkeys(kernels)}
        return Simulation(entry, self._options, variant.chip, keeps_undefined=True, replacements=replacements)

    def _verdict(self, variant: Variant) -> Verdict:
        program = self._program
        try:
            simulation = self._lowered(variant)
        except CannotRewrite as refusal:
            return Verdict(variant, Diagnostic(refusal.span, str(refusal)), True)
        try:
            difference = self._references[variant.subgroup_size].first_difference(outcome_of(simulation))
        except CannotRun as fault:
            return Verdict(variant, program.diagnostic(fault), True)
        except Fault as fault:
            return Verdict(variant, replace(program.diagnostic(fault), message=f"lowered to {variant.title}: {fault}"))
        if difference is None:
            return Verdict(variant)
        span = program.span_of(difference.store or program.function)
        return Verdict(variant, Diagnostic(span, f"lowered to {variant.title}: {difference.message}"))

    def verdicts(self, variants: Sequence[Variant]) -> Iterator[Verdict]:
        """A kernel may be written for one subgroup size, so a fault that it has only with another skips that one."""
        faults: dict[int, Fault] = {}
        chips = {variant.subgroup_size: variant.chip for variant in variants}
        for size, chip in chips.items():
            try:
                self._references[size] = Reference(partial(self._unlowered, chip))
            except Fault as fault:
                faults[size] = fault
        if len(faults) == len(chips):
            raise next(iter(faults.values()))
        for variant in variants:
            if earlier := faults.get(variant.subgroup_size):
                problem = replace(self._program.diagnostic(earlier), message=f"before it is lowered: {earlier}")
                yield Verdict(variant, problem, True)
            else:
                yield self._verdict(variant)
