"""From a module in a document to LLVM IR that is ready to compile. All that reads the IR happens here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.vendors import first_vendor_of, vendor_of
from mlir_lens.backends import llvm_ir
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.machines import TargetMachine, machine_for
from mlir_lens.backends.obstacles import obstacles_in
from mlir_lens.backends.requirements import with_ptx_for
from mlir_lens.backends.results import Listing
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.casts import CAST, reconcile
from mlir_lens.passes.conversions.gpu_to_rocdl.block_sizes import allow_any_block
from mlir_lens.passes.default_path import home_of, take_default_path, takes_default_path
from mlir_lens.passes.lowering import known_chips, lowering_to
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms import gpu_outlining
from mlir_lens.targets import Vendor

DIALECTS = {Vendor.NVIDIA: "nvvm", Vendor.AMD: "rocdl"}
_MODULES = ("builtin.module", "gpu.module")
_USUAL_PTX = 80
"""An older version lacks instructions that LLVM would choose, and that inline PTX may have."""


class PlacedObstacle(NamedTuple):
    reason: str
    line: int | None
    is_missing_instruction: bool


@dataclass(frozen=True)
class Unit:
    """Plain data, which any thread may use."""

    llvm_ir: Listing
    machine: TargetMachine
    kernels: tuple[str, ...]
    """The names of its kernels and shaders."""
    obstacle: PlacedObstacle | None = None
    """Why the LLVM IR must not become code for the chip."""


def _own_ops(module: Operation) -> Iterator[Operation]:
    for op in module.regions[0].entry.ops:
        if op.name not in _MODULES:
            yield from op.walk()


def is_entry_point(op: Operation) -> bool:
    return op.name == "llvm.func" and vendor_of(op) is not None and bool(op.regions[0].blocks)


def required_vendor(module: Operation) -> Vendor | None:
    """Where the module has been lowered, or written, for one."""
    return first_vendor_of(_own_ops(module))


def likely_vendor(module: Operation, chips: ChipChoice) -> Vendor:
    """For LLVM IR, which does not say whose it is."""
    targets = targets_at(module, chips)
    required = None if targets.chosen_by == "--target" else required_vendor(module)
    named = [*(chip.vendor for chip in targets.chips), *(target.vendor for target in targets.unknown)]
    return required or next(iter(named), Vendor.NVIDIA)


def modules_in(program: Operation) -> list[Operation]:
    """Every `gpu.module`, or where there is none, each `builtin.module` that has functions of its own."""
    found = [op for op in program.walk() if op.name in _MODULES and op.regions and op.regions[0].blocks]
    return [op for op in found if op.name == "gpu.module"] or [
        module for module in found if any(op.has_trait("FunctionOpInterface") for op in module.regions[0].entry.ops)
    ]


def with_outlined_kernels(program: Operation) -> Operation:
    """The program itself, or a copy in which each `gpu.launch` has a `gpu.module`, or its linalg ops share one."""
    if takes_default_path(program):
        copy = Cloner().op(program)
        functions = [op for op in copy.walk() if op.name == "func.func" and takes_default_path(op)]
        for module in dict.fromkeys(map(home_of, functions)):
            take_default_path(module, one_module="kernels")
        return copy
    if not any(op.name == "gpu.launch" for op in program.walk()):
        return program
    copy = Cloner().op(program)
    for module in [op for op in copy.walk() if op.name == "builtin.module"]:
        gpu_outlining.outline_kernels(module, gpu_outlining.Options())
    return copy


def lowered(module: Operation, vendor: Vendor, chips: ChipChoice) -> Operation:
    """The module itself where it needs no lowering, or else a lowered copy."""
    ops = list(_own_ops(module))
    if foreign := next((op for op in ops if vendor_of(op) not in (None, vendor)), None):
        subject = f"@{foreign.symbol_name}" if foreign.symbol_name else f"'{foreign.name}'"
        raise PassError(foreign, f"{subject} is for {vendor_of(foreign)} chips, not {vendor} ones")
    if all(op.kind.dialect in ("llvm", DIALECTS[vendor]) for op in ops):
        return module
    around = list(module.ancestors())
    cloner = Cloner(lambda op: op is module or op in around or op.parent not in around)
    cloner.op(around[-1] if around else module)
    copy = cloner.ops[module]
    for op in copy.regions[0].entry.ops if vendor is Vendor.AMD else ():
        allow_any_block(op)  # whoever loads the code launches it, so the launches in the file are not all
    lowering_to(DIALECTS[vendor]).lower_modules([copy], chips)
    reconcile([op for op in copy.walk() if op.name == CAST])
    return copy


def lowered_for(module: Operation, vendor: Vendor, chips: ChipChoice) -> tuple[Operation, TargetMachine]:
    """For the first of its targets from that vendor. Raises `PassError`."""
    chip = known_chips(targets_at(module, chips, vendor))[0]
    machine, done = machine_for(module, chip), lowered(module, vendor, ChipChoice(forced=chip))
    return done, replace(machine, chip=with_ptx_for(chip, _own_ops(done), _USUAL_PTX))


def prepare(
    module: Operation, vendor: Vendor, chips: ChipChoice, source: SourceFile, *, has_line_table: bool = True
) -> Unit:
    """`module` has no errors, and is not changed. Raises `PassError` at an op that cannot be lowered or exported.

    Only the line table ties compiled code to the source, but LLVM IR is easier to read without it.
    """
    return exported(*lowered_for(module, vendor, chips), source, has_line_table=has_line_table)


def exported(
    module: Operation, machine: TargetMachine, source: SourceFile | None = None, *, has_line_table: bool = False
) -> Unit:
    listing = llvm_ir.export(module, machine.platform, source, has_line_table=has_line_table)
    kernels = tuple(op.string("sym_name") for op in module.regions[0].entry.ops if is_entry_point(op))
    obstacle = None
    if first := next(obstacles_in(module, machine), None):
        place = source and source.position_of(first.op)
        obstacle = PlacedObstacle(first.reason, place[0] if place else None, first.is_missing_instruction)
    return Unit(listing, replace(machine, chip=with_ptx_for(machine.chip, _own_ops(module))), kernels, obstacle)
