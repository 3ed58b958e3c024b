"""unsupported-on-target, for what only compiling shows. That takes long, so it is done for `--target` alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import is_function
from mlir_lens.analysis.targets import spirv_target_at
from mlir_lens.analysis.vendors import vendor_of
from mlir_lens.backends import compilation, obstacles, units
from mlir_lens.backends.excerpts import LAUNCH, excerpt, parts_of
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.results import BackendError
from mlir_lens.checks.gpu.analyses import Analyses, Hazards
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.support import CODE, complaint_about
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.llvm.functions import is_declaration
from mlir_lens.ir import Operation, symbols
from mlir_lens.passes.patterns import PassError
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.targets import Chip, Vendor
from mlir_lens.targets.processors import is_known_to_llvm
from mlir_lens.text.buffer import Buffer

_SPIRV_MARKS = {"spirv.target_env", "spirv.entry_point_abi"}
_Finding = tuple[Operation, str]


@dataclass(frozen=True)
class _Numbering(SourceFile):
    """Gives each of the user's ops a line of its own, so that a compiler's line names the op."""

    lines: dict[Operation, int] = field(default_factory=dict)

    def position_of(self, op: Operation) -> tuple[int, int] | None:
        return (self.lines.setdefault(op.origin.op, len(self.lines)), 0) if isinstance(op.origin, OpItem) else None

    def op_on(self, line: int) -> Operation:
        return list(self.lines)[line]


def what_emit_refuses(subject: Operation, analyses: Analyses) -> Hazards:
    """In a `gpu.module`, a `gpu.launch`, or a kernel outside both. Of each function, only the first op is found."""
    chip, ops = analyses.targets.chips[0], [op for part in parts_of(subject) for op in part.walk()]
    if not all(map(_is_understood, ops)) or not all(map(analyses.program.is_valid, ops)) or _is_for_spirv(subject, ops):
        return
    analyses.program.reads.update(op for op in ops if is_function(op))
    if not is_known_to_llvm(chip):
        yield Hazard(CODE, subject, f"LLVM 22 does not know {chip.processor}, so 'emit' cannot compile for it", ())
        return
    findings = list(_findings(subject, chip, analyses))
    if findings and subject.name == "gpu.module":
        functions = [op for op in subject.children() if is_function(op) and op.regions[0].blocks]
        findings += [each for function in functions for each in _findings(function, chip, analyses, may_run=False)]
    own = set(subject.walk())
    for op, reason in dict(reversed(findings)).items():
        if (op in own or subject.name == LAUNCH) and not _is_reported(op, chip):
            yield Hazard(
                CODE, op, f"'{op.name}' cannot be compiled for {chip.name}: {reason}", (analyses.targets.note(op),)
            )


def _is_understood(op: Operation) -> bool:
    return op.kind.is_registered and not op.is_opaque


def _is_for_spirv(subject: Operation, ops: list[Operation]) -> bool:
    """Then the chip is named for the size of its subgroups."""
    if spirv_target_at(subject):
        return True
    return any(_SPIRV_MARKS & op.attributes.keys() or op.kind.dialect == "spirv" for op in (*ops, *subject.ancestors()))


def _is_reported(op: Operation, chip: Chip) -> bool:
    """By the rules that need no compiling."""
    if op.name in ("gpu.shuffle", "gpu.rotate"):
        width = op.integer("width") if "width" in op.kind.inherent else constant_integer(op.operand("width"))
        return (width or 0) > chip.subgroup_size
    return complaint_about(op, chip) is not None


def _written(op: Operation) -> Operation:
    return op.origin.op if isinstance(op.origin, OpItem) else op


def _findings(subject: Operation, chip: Chip, analyses: Analyses, *, may_run: bool = True) -> Iterator[_Finding]:
    source = _Numbering("kernel", Buffer(""))
    try:
        module, machine = units.lowered_for(excerpt(subject), chip.vendor, analyses.choice)
        unit = units.exported(module, machine, source, has_line_table=True)
    except PassError as error:
        yield _written(error.op), error.reason
        return
    found = [(_written(op), reason) for op, reason, _ in obstacles.obstacles_in(module, machine)]
    found += () if machine.libraries else _unresolved_uses(module, chip)
    if machine.libraries or found:  # merely checking a file reads none that it names
        yield from found
    elif may_run and any(map(_is_left_to_the_compilers, subject.walk())):
        failure = _compilers_error(unit)
        if failure and failure.line is not None:  # else it is about what is installed
            yield source.op_on(failure.line), str(failure)


def _unresolved_uses(module: Operation, chip: Chip) -> Iterator[_Finding]:
    declared = {op.symbol_name for op in module.children() if op.name == "llvm.func" and is_declaration(op)}
    for op in module.walk():
        if op.name == "llvm.mlir.addressof" and chip.vendor is Vendor.AMD and (missing := _undefined_global(op)):
            yield _written(op), f"@{missing} is not defined"
        callee = op.optional_attr("callee", ir.SymbolRefAttr) if op.name == "llvm.call" else None
        if callee and (name := callee.path[-1]) in declared and not obstacles.is_provided(name, chip.vendor):
            yield _written(op), obstacles.unresolved_call(name, chip.vendor)


def _undefined_global(address: Operation) -> str | None:
    """One that is only declared in workgroup memory gets its size from the launch."""
    found = symbols.resolve(address, address.attr("global_name", ir.SymbolRefAttr))
    if not found or found.name != "llvm.mlir.global" or space_of(address.result.type) is MemorySpace.WORKGROUP:
        return None
    return found.symbol_name if obstacles.is_only_declared(found) and found.enum("linkage") == "external" else None


def _is_left_to_the_compilers(op: Operation) -> bool:
    """Whether the user's op goes to them nearly as it is, with whatever types and operands it has."""
    is_intrinsic = op.name.startswith(("llvm.intr.", "llvm.call_intrinsic", "llvm.inline_asm", "llvm.frem"))
    return is_intrinsic or (op.name != "llvm.func" and vendor_of(op) is not None)


def _compilers_error(unit: units.Unit) -> BackendError | None:
    try:
        return compilation.compile_now(compilation.Job(unit, wants_resources=True)).shortfall
    except BackendError as error:
        return error
