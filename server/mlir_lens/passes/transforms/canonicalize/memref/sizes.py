"""The size of a memref, from the op that made it."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.dominance import dominates
from mlir_lens.passes.folds.constants import maker, splat_of
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("memref")


@dialect.implements(patterns, "memref.dim")
def size_of_a_device_buffer(op: Operation, build: Rewriter) -> Value:
    allocation, at = maker(op.operands[0], "gpu.alloc"), splat_of(op.operands[1])
    shape = op.operands[0].typed(MemRefType).shape
    if at is None or not 0 <= at < len(shape) or shape[at] != DYNAMIC:
        raise Refusal
    return allocation.operand_group("dynamicSizes")[shape[:at].count(DYNAMIC)]


@dialect.implements(patterns, "memref.dim")
def size_from_a_shape_buffer(op: Operation, build: Rewriter) -> Value:
    """It is read right after the reshape, since the buffer may change later."""
    reshape, index = maker(op.operands[0], "memref.reshape"), op.operands[1]
    if not dominates(index, reshape):
        raise Refusal
    shape = reshape.operand("shape")
    build.move_after(reshape)
    size = build.value("memref.load", ir.element_of(shape.type), shape, index)
    return size if size.type is ir.INDEX else build.value("arith.index_cast", ir.INDEX, size)
