"""false-alignment"""

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.memory import MemoryAccess
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "false-alignment"


def _stated(op: Operation) -> int:
    return stated.value if (stated := op.optional_attr("alignment", ir.IntegerAttr)) else 0


def _claims_more_than_an_element(op: Operation) -> bool:
    if "alignment" not in op.attributes or not MemoryAccess.of(op.kind):
        return False
    moved = ir.element_of(op.results[0].type if op.results else op.operands[0].type)
    return isinstance(moved, ir.IntegerType | ir.FloatType) and _stated(op) * 8 > moved.width


def _hazard(op: Operation, subject: str, offset: int, origin: Operation | Value, name: str) -> Hazard:
    message = f"{subject} starts {offset:,} bytes into '{name}', so it is not aligned to {_stated(op)}"
    viewed = next((each for each in op.operands if isinstance(each.type, ir.MemRefType) and each is not origin), None)
    notes: list[Remark] = [(viewed, f"'{viewed.name}' is made here")] if viewed and viewed.defining_op else []
    return Hazard(CODE, op, message, (*notes, (origin, f"'{name}' starts at an aligned address")))


@answers.implements(Warns, "memref.assume_alignment")
def assumption_holds(op: Operation, analyses: Analyses) -> Hazards:
    view = op.operands[0]
    if view.defining_op and (home := analyses.program.home(op.block)):
        from mlir_lens.analysis.costs.alignment import misaligned_view  # the traces take long to import

        if found := misaligned_view(analyses.program, home, view, _stated(op)):
            yield _hazard(op, f"'{view.name}'", found.offset, found.buffer.origin, found.buffer.name)


@answers.implements(Warns, "gpu.func", "func.func", "llvm.func", "gpu.launch")
def accesses_are_aligned(kernel: Operation, analyses: Analyses) -> Hazards:
    program = analyses.program
    if not (launches_its_body(kernel) or is_kernel(kernel, program)):
        return
    if claims := {op: _stated(op) for op in program.ops_that(kernel, _claims_more_than_an_element)}:
        from mlir_lens.analysis.costs.alignment import misaligned_accesses

        for op, found in misaligned_accesses(program, kernel, claims, analyses.targets.subgroup_sizes.high).items():
            subject = f"in thread {found.thread}, this access"
            yield _hazard(op, subject, found.offset, found.buffer.origin, found.buffer.name)
