"""The folds of the scf dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import is_splat, made_by
from mlir_lens.passes.patterns import Kept

dialect = Dialect("scf")


@dialect.implements(Fold, "scf.if")
def negated_condition_swaps_the_sides(op: Operation) -> Folded:
    then, otherwise = op.regions
    negation = made_by(op.operands[0], "arith.xori")
    if not otherwise.blocks or not negation or not is_splat(negation.operands[1], 1):
        return None
    op.set_operands(negation.operands[:1])
    op.regions = (otherwise, then)
    return Kept.CHANGED
