"""MLIR 23 has one op for a plain barrier, and another for one that reduces."""

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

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
