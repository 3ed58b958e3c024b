"""MLIR 23 has one op for a plain barrier, and another for one that reduces."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import call_intrinsic, constant
from mlir_lens.passes.migrations.steps import Migrations, Portable, Step
from mlir_lens.syntax.tree.items import OpItem, Reading

dialect = Migrations()


@dialect.upgrades("nvvm.barrier0", to=23)
def plain_barrier(op: Operation, step: Step) -> None:
    step.become("nvvm.barrier")


@dialect.upgrades("nvvm.barrier", to=23)
def reduction_is_an_op(op: Operation, step: Step) -> None:
    if op.results:
        step.become("nvvm.barrier.reduction")


@dialect.downgrades("nvvm.barrier.reduction", to=22)
def reduction_is_a_barrier(op: Operation, step: Step) -> None:
    if op.optional_operand("barrierId"):
        raise step.lacks("reduction at a barrier with an id")
    step.become("nvvm.barrier")


def _starts_with_a_quote(op: Operation | None) -> bool:
    if op is None or op.results:
        return False
    form = op.origin.form if isinstance(op.origin, OpItem) else None
    return op.kind.printer is None or (
        form is not None and form.kind.name == op.name and form.reading is Reading.GENERIC
    )


@dialect.implements(Portable, "nvvm.barrier0")
def barrier_for_both(op: Operation, step: Step) -> None:
    """MLIR 22 would take the name of a generic op after `nvvm.barrier` for its reduction."""
    if _starts_with_a_quote(op.next):
        first = constant(step, ir.IntegerAttr(0, ir.I32), "barrier")
        call_intrinsic(op, step, "llvm.nvvm.barrier.cta.sync.aligned.all", [first])
    else:
        step.become("nvvm.barrier")


@dialect.downgrades("nvvm.barrier", to=22)
def a_count_needs_an_id(op: Operation, step: Step) -> None:
    if op.optional_operand("numberOfThreads") and not op.optional_operand("barrierId"):
        step.operands["barrierId"] = (constant(step, ir.IntegerAttr(0, ir.I32), "barrier"),)
