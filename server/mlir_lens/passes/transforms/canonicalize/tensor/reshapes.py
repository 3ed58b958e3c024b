"""Reshapes of tensors whose contents or sizes are known."""

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import collapsed_shape, reassociation_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import statics_of
from mlir_lens.passes.folds.tensor import uncast
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.reshapes import add_reshape_patterns, output_shape
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, retyped, set_groups, set_indices, with_constants

dialect = Dialect("tensor")

add_reshape_patterns(dialect, "tensor")


@dialect.implements(patterns, "tensor.expand_shape", "tensor.collapse_shape")
def reshaped_elements(op: Operation, build: Rewriter) -> Value:
    made = maker(op.operands[0], "tensor.splat", "tensor.from_elements")
    if not all(each.result.typed(TensorType).has_static_shape for each in (made, op)):
        raise Refusal
    return build.value(made.name, op.result.type, *made.operands)


@dialect.implements(patterns, "tensor.collapse_shape")
def collapsed_cast(op: Operation, build: Rewriter) -> Kept:
    if (source := uncast(op.operands[0])) is op.operands[0]:
        raise Refusal
    op.set_operands([source])
    shape = collapsed_shape(source.typed(TensorType).shape, reassociation_of(op))
    return retyped(op.result, op.result.typed(TensorType).with_shape(shape), build)


@dialect.implements(patterns, "tensor.expand_shape")
def expanded_cast(op: Operation, build: Rewriter) -> Kept:
    source, groups, written = op.operands[0], reassociation_of(op), output_shape(op)
    known, constants = uncast(source).typed(TensorType), with_constants(written)
    sizes = [
        (written if size == DYNAMIC else constants)[at]
        for size, group in zip(known.shape, groups, strict=True)
        for at in group
    ]
    if known is source.type or not groups or sizes == written:
        raise Refusal
    shape = statics_of(sizes)
    if not ir.have_compatible_shapes([known, narrow := known.with_shape(collapsed_shape(shape, groups))]):
        raise Refusal
    set_groups(op, src=[cast_to(build, source, narrow)])
    set_indices(op, output_shape=sizes)
    return retyped(op.result, op.result.typed(TensorType).with_shape(shape), build)
