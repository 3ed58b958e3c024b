"""Buffers that nothing reads, and constant sizes that move into a memref's type."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.slices import Slice
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import strided_layout, subview_type
from mlir_lens.dialects.memref.view_rules import changes_only_what_is_static
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.passes.folds.constants import made_by, maker, splat_of
from mlir_lens.passes.folds.memref import Index, only_forgets, slice_parts, statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.expand_strided_metadata import queries
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import QUERY, new_view
from mlir_lens.passes.transforms.expand_strided_metadata.views import kept_dimensions

dialect = Dialect("memref")
dialect.implements(patterns, QUERY)(queries.known_from_the_type)


def _with_constants(indices: Sequence[Index], *, least: int) -> list[Index]:
    """A constant below `least` is a fault when the program runs, and would be one in the IR if it were static."""
    numbers = (splat_of(each) if isinstance(each, Value) else each for each in indices)
    return [each if number is None or number < least else number for each, number in zip(indices, numbers, strict=True)]


def _cast_back(new: Operation, op: Operation, build: Rewriter) -> Value:
    return build.value("memref.cast", op.result.type, new.result)


@dialect.implements(patterns, "memref.alloc", "memref.alloca")
def buffer_that_is_never_read(op: Operation, build: Rewriter) -> Sequence[Value]:
    buffer = op.result
    for user in buffer.raw_users:
        is_store = user.name == "memref.store" and not user.is_opaque and user.operands[0] is not buffer
        if not is_store and user.name != "memref.dealloc":
            raise Refusal
    for user in buffer.users:
        build.erase(user)
    return op.results


@dialect.implements(patterns, "memref.alloc", "memref.alloca")
def allocation_of_constant_size(op: Operation, build: Rewriter) -> Value:
    type = op.result.typed(MemRefType)
    sizes = _with_constants(mixed(type.shape, op.operand_group("dynamicSizes")), least=0)
    if (known := type.with_shape(statics_of(sizes))) is type or isinstance(type.layout, ir.AffineMapAttr):
        raise Refusal
    operands = {"dynamicSizes": values_among(sizes), "symbolOperands": op.operand_group("symbolOperands")}
    new = build.op(op.name, operands, [known], attributes=op.attributes)
    return _cast_back(new, op, build)


@dialect.implements(patterns, "memref.copy")
def copy_that_changes_nothing(op: Operation, build: Rewriter) -> None:
    source, target = op.operands
    if source is not target and not any(0 in (each.typed(MemRefType).dimensions or ()) for each in op.operands):
        raise Refusal


def _is_in_bounds(part: Slice, shape: Sequence[int]) -> bool:
    for offset, size, stride, limit in zip(*part, shape, strict=True):
        if DYNAMIC in (offset, limit):
            continue
        if offset >= limit or (DYNAMIC not in (size, stride) and not 0 <= offset + (size - 1) * stride < limit):
            return False
    return True


def _slice_with_constants(op: Operation) -> list[list[Index]]:
    limits = (0, 0, DYNAMIC + 1)
    return [_with_constants(part, least=least) for part, least in zip(slice_parts(op), limits, strict=True)]


@dialect.implements(patterns, "memref.subview")
def view_with_more_static_parts(op: Operation, build: Rewriter) -> Value:
    """From constant operands, or from the memref behind a cast."""
    source, written = op.operands[0], slice_parts(op)
    parts = _slice_with_constants(op)
    if (cast := made_by(source, "memref.cast")) and only_forgets(cast):
        source = cast.operands[0]
    elif parts == written:
        raise Refusal
    whole, statics = source.typed(MemRefType), Slice(*map(statics_of, parts))
    if 0 in statics.strides or not _is_in_bounds(statics, whole.shape):
        raise Refusal
    full, kept = subview_type(whole, statics), kept_dimensions(op)
    assert isinstance(full.layout, ir.StridedLayoutAttr)
    layout = replace(full.layout, strides=tuple(full.layout.strides[at] for at in kept))
    type = replace(full.with_shape(full.shape[at] for at in kept), layout=layout)
    return _cast_back(new_view(build, op.name, source, parts, type), op, build)


@dialect.implements(patterns, "memref.reinterpret_cast")
def reinterpretation_of_a_base_buffer(op: Operation, build: Rewriter) -> Kept:
    return updated(op, [maker(op.operands[0], QUERY).operands[0], *op.operands[1:]])


@dialect.implements(patterns, "memref.reinterpret_cast")
def reinterpretation_that_changes_nothing(op: Operation, build: Rewriter) -> Value:
    source = op.operands[0].typed(MemRefType)
    layout = strided_layout(source) if source.has_rank else None
    if layout is None or slice_parts(op) != [[layout.offset], list(source.shape), list(layout.strides)]:
        raise Refusal
    return build.value("memref.cast", op.result.type, op.operands[0])


@dialect.implements(patterns, "memref.reinterpret_cast")
def reinterpretation_with_constant_parts(op: Operation, build: Rewriter) -> Value:
    if (parts := _slice_with_constants(op)) == slice_parts(op):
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
