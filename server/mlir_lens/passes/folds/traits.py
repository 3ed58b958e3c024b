"""The folds that follow from an op's traits."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import is_constant, made_by
from mlir_lens.passes.patterns import updated_if_different

dialect = Dialect("builtin")


@dialect.implements(Fold, "IsCommutative")
def constants_go_right(op: Operation) -> Folded:
    return updated_if_different(op, sorted(op.operands, key=is_constant))


@dialect.implements(Fold, "IsIdempotent")
def once_is_enough(op: Operation) -> Folded:
    first = op.operands[0]
    is_repeat = made_by(first, op.name) if len(op.operands) == 1 else first is op.operands[1]
    return first if is_repeat else None


@dialect.implements(Fold, "IsInvolution")
def twice_undoes(op: Operation) -> Folded:
    return inner.operands[0] if (inner := made_by(op.operands[0], op.name)) else None


@dialect.implements(Fold, "CastOpInterface")
def cast_to_the_same_types(op: Operation) -> Folded:
    return op.operands if op.operands and op.operand_types == op.result_types else None


def source_of_the_same_type(op: Operation) -> Folded:
    """For an op that changes nothing unless it changes the type. Register it before the op's other folds."""
    return op.operands[0] if op.operands[0].type is op.result.type else None
