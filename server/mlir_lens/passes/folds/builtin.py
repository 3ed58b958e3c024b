"""The folds of the builtin dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.casts import CAST, cast_behind
from mlir_lens.passes.folding import Fold, Folded

dialect = Dialect("builtin")


@dialect.implements(Fold, CAST)
def cancel(op: Operation) -> Folded:
    if op.operands and op.operand_types == op.result_types:
        return op.operands
    inner = cast_behind(op.operands)
    return inner.operands if inner and inner.operand_types == op.result_types else None
