"""The folds that follow from an op's traits."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import is_constant, made_by
from mlir_lens.passes.patterns import Kept

dialect = Dialect("builtin")


@dialect.implements(Fold, "IsCommutative")
def constants_go_right(op: Operation) -> Folded:
    ordered: tuple[Value, ...] = tuple(sorted(op.operands, key=is_constant))
    if ordered == op.operands:
        return None
    op.set_operands(ordered)
    return Kept.CHANGED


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
