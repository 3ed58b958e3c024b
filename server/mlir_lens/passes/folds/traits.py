"""The folds that follow from an op's traits."""

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folding import Folded, folds
from mlir_lens.passes.folds.constants import is_constant, made_by
from mlir_lens.passes.patterns import Kept


@folds("IsCommutative")
def constants_go_right(op: Operation) -> Folded:
    ordered: tuple[Value, ...] = tuple(sorted(op.operands, key=is_constant))
    if ordered == op.operands:
        return None
    op.set_operands(ordered)
    return Kept.CHANGED


@folds("IsIdempotent")
def once_is_enough(op: Operation) -> Folded:
    first = op.operands[0]
    is_repeat = made_by(first, op.name) if len(op.operands) == 1 else first is op.operands[1]
    return first if is_repeat else None


@folds("IsInvolution")
def twice_undoes(op: Operation) -> Folded:
    return inner.operands[0] if (inner := made_by(op.operands[0], op.name)) else None


@folds("CastOpInterface")
def cast_to_the_same_types(op: Operation) -> Folded:
    return op.operands if op.operands and op.operand_types == op.result_types else None
