"""Tensor ops on the results of linalg and bufferization ops."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import maker, splat_of
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.linalg import fills, shapes

dialect = Dialect("tensor")

dialect.implements(patterns, "tensor.cast")(shapes.result_that_is_cast)
dialect.implements(patterns, "tensor.extract")(fills.element_of_a_fill)
dialect.implements(patterns, "tensor.collapse_shape", "tensor.expand_shape", "tensor.concat")(fills.rearranged_fills)
dialect.implements(patterns, "tensor.pad")(fills.padding_of_a_fill)
dialect.implements(patterns, "tensor.insert_slice")(fills.padding_inserted_into_a_fill)


@dialect.implements(patterns, "tensor.dim")
def size_of_an_init(op: Operation, build: Rewriter) -> Kept:
    if (init := shapes.init_of(op.operands[0])) is None:
        raise Refusal
    return updated(op, [init, op.operands[1]])


@dialect.implements(patterns, "tensor.dim")
def size_of_a_buffer(op: Operation, build: Rewriter) -> Value:
    buffer = maker(op.operands[0], "bufferization.to_tensor").operands[0]
    return build.value("memref.dim", ir.INDEX, buffer, op.operands[1])


@dialect.implements(patterns, "tensor.dim")
def size_of_an_allocation(op: Operation, build: Rewriter) -> Value | Kept:
    allocation, at = maker(op.operands[0], "bufferization.alloc_tensor"), splat_of(op.operands[1])
    shape = allocation.result.typed(TensorType).shape
    if at is None or not 0 <= at < len(shape) or shape[at] != DYNAMIC:
        raise Refusal
    if copied := allocation.optional_operand("copy"):
        return updated(op, [copied, op.operands[1]])
    return allocation.operands[shape[:at].count(DYNAMIC)]
