"""Views take in constant operands and the casts behind them."""

from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import collapsed_shape, reassociation_of
from mlir_lens.dialects.common.slices import Slice
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import collapsed_type, expanded_type, subview_type
from mlir_lens.dialects.memref.view_rules import changes_only_what_is_static
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.folds.memref import only_forgets, slice_parts, statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.reshapes import add_reshape_patterns, output_shape
from mlir_lens.passes.transforms.canonicalize.shaped import (
    cast_to,
    is_in_bounds,
    retyped,
    set_groups,
    set_indices,
    slice_with_constants,
    with_constants,
)
from mlir_lens.passes.transforms.expand_strided_metadata import queries
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import QUERY, Metadata, new_view
from mlir_lens.passes.transforms.expand_strided_metadata.views import kept_dimensions

dialect = Dialect("memref")
add_reshape_patterns(dialect, "memref")
dialect.implements(patterns, QUERY)(queries.known_from_the_type)


def _cast_back(new: Operation, op: Operation, build: Rewriter) -> Value:
    return build.value("memref.cast", op.result.type, new.result)


@dialect.implements(patterns, "memref.subview")
def view_with_more_static_parts(op: Operation, build: Rewriter) -> Value:
    """From constant operands, or from the memref behind a cast."""
    source, written = op.operands[0], slice_parts(op)
    parts = slice_with_constants(op)
    if (cast := made_by(source, "memref.cast")) and only_forgets(cast):
        source = cast.operands[0]
    elif parts == written:
        raise Refusal
    whole, statics = source.typed(MemRefType), Slice(*map(statics_of, parts))
    if 0 in statics.strides or not is_in_bounds(parts, whole.shape):
        raise Refusal
    full, kept = subview_type(whole, statics), kept_dimensions(op)
    assert isinstance(full.layout, ir.StridedLayoutAttr)
    layout = replace(full.layout, strides=tuple(full.layout.strides[at] for at in kept))
    type = replace(full.with_shape(full.shape[at] for at in kept), layout=layout)
    return _cast_back(new_view(build, op.name, source, parts, type), op, build)


@dialect.implements(patterns, "memref.reinterpret_cast")
def reinterpretation_of_a_base_buffer(op: Operation, build: Rewriter) -> Value | Kept:
    """With the metadata of the same memref, it changes nothing."""
    query = maker(op.operands[0], QUERY)
    source, type = query.operands[0], op.result.typed(MemRefType)
    (offset,), sizes, strides = slice_with_constants(op)
    if len(sizes) == source.typed(MemRefType).rank:
        given = Metadata.given_by(query)
        known, stated = (
            given.refined(source.typed(MemRefType)),
            Metadata(given.buffer, offset, sizes, strides).refined(type),
        )
        columns = ((each.offset, *each.sizes, *each.strides) for each in (stated, given, known))
        if all(part in pair for part, *pair in zip(*columns, strict=True)):
            return cast_to(build, source, type)
    return updated(op, [source, *op.operands[1:]])


@dialect.implements(patterns, "memref.reinterpret_cast")
def reinterpretation_with_constant_parts(op: Operation, build: Rewriter) -> Value:
    if (parts := slice_with_constants(op)) == slice_parts(op):
        raise Refusal
    (offset,), sizes, strides = map(statics_of, parts)
    written = op.result.typed(MemRefType)
    type = replace(written.with_shape(sizes), layout=ir.StridedLayoutAttr(tuple(strides), offset))
    if not changes_only_what_is_static(type, written):
        raise Refusal
    return _cast_back(new_view(build, op.name, op.operands[0], parts, type), op, build)


@dialect.implements(patterns, "memref.subview")
def view_of_everything(op: Operation, build: Rewriter) -> Value:
    source, (offsets, sizes, strides) = op.operands[0], slice_parts(op)
    shape = source.typed(MemRefType).shape
    if len(shape) != op.result.typed(MemRefType).rank or tuple(sizes) != shape:
        raise Refusal
    if set(offsets) - {0} or set(strides) - {1}:
        raise Refusal
    return build.value("memref.cast", op.result.type, source)


@dialect.implements(patterns, "memref.view")
def view_of_constant_size(op: Operation, build: Rewriter) -> Kept:
    type = op.result.typed(MemRefType)
    sizes = with_constants(mixed(type.shape, op.operand_group("sizes")))
    if (known := type.with_shape(statics_of(sizes))) is type:
        raise Refusal
    set_groups(op, sizes=values_among(sizes))
    return retyped(op.result, known, build)


@dialect.implements(patterns, "memref.view")
def view_of_a_cast_allocation(op: Operation, build: Rewriter) -> Kept:
    buffer = maker(maker(op.operands[0], "memref.cast").operands[0], "memref.alloc").result
    return updated(op, [buffer, *op.operands[1:]])


def _behind_a_cast(op: Operation) -> Value:
    if not only_forgets(cast := maker(op.operands[0], "memref.cast")):
        raise Refusal
    return cast.operands[0]


@dialect.implements(patterns, "memref.collapse_shape")
def collapsed_cast(op: Operation, build: Rewriter) -> Kept:
    source = _behind_a_cast(op)
    if (type := collapsed_type(source.typed(MemRefType), reassociation_of(op))) is None:
        raise Refusal
    op.set_operands([source])
    return retyped(op.result, type, build)


@dialect.implements(patterns, "memref.expand_shape")
def expanded_cast(op: Operation, build: Rewriter) -> Kept:
    source, sizes, groups = _behind_a_cast(op), with_constants(output_shape(op)), reassociation_of(op)
    whole, shape = source.typed(MemRefType), statics_of(sizes)
    if collapsed_shape(shape, groups) != whole.shape or (type := expanded_type(whole, shape, groups)) is None:
        raise Refusal
    set_groups(op, src=[source])
    set_indices(op, output_shape=sizes)
    return retyped(op.result, type, build)
