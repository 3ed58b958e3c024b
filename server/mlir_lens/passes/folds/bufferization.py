"""The folds of the bufferization dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.folds.memref import look_through_casts

dialect = Dialect("bufferization")

dialect.implements(Fold, "bufferization.clone")(look_through_casts)


@dialect.implements(Fold, "bufferization.to_tensor")
def tensor_of_its_own_buffer(op: Operation) -> Folded:
    """Any op between the two might write to the buffer."""
    earlier = made_by(op.operands[0], "bufferization.to_buffer")
    return earlier.operands[0] if earlier and earlier.raw_next is op else None


@dialect.implements(Fold, "bufferization.to_buffer")
def buffer_of_its_own_tensor(op: Operation) -> Folded:
    earlier = made_by(op.operands[0], "bufferization.to_tensor")
    return earlier.operands[0] if earlier else None
