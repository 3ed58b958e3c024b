"""The folds of the builtin dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import made_by

dialect = Dialect("builtin")


@dialect.implements(Fold, CAST)
def cancel(op: Operation) -> Folded:
    if not op.operands:
        return None
    if op.operand_types == op.result_types:
        return op.operands
    inner = made_by(op.operands[0], CAST)
    is_undone = inner and inner.results == op.operands and inner.operand_types == op.result_types
    return inner.operands if inner and is_undone else None
