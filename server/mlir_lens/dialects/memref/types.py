"""The types that memref ops give, for rules and for the passes that build such ops."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import count
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import Reassociation, collapsed_shape
from mlir_lens.dialects.common.slices import Slice
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, StridedLayoutAttr, Type, Value
from mlir_lens.ir.affine import Constant, Dim, Expr, Symbol
from mlir_lens.ir.layout import contiguous_strides, plus, strides_and_offset, times


def metadata_types(source: MemRefType) -> list[Type]:
    """The results of `memref.extract_strided_metadata`: base buffer, offset, sizes and strides."""
    return [MemRefType((), source.element, None, source.memory_space), *[ir.INDEX] * (1 + 2 * source.rank)]


class DmaParts(NamedTuple):
    """The operands of `memref.dma_start`. Each memref is followed by its indices."""

    source: Sequence[Value]
    target: Sequence[Value]
    element_count: Value
    tag: Sequence[Value]
    stride: Sequence[Value]


def dma_parts(op: Operation) -> DmaParts:
    def split(operands: Sequence[Value]) -> tuple[Sequence[Value], Sequence[Value]]:
        end = 1 + operands[0].typed(MemRefType).rank
        return operands[:end], operands[end:]

    source, rest = split(op.operands)
    target, rest = split(rest)
    return DmaParts(source, target, rest[0], *split(rest[1:]))


def has_identity_layout(type: MemRefType) -> bool:
    return type.layout in (None, StridedLayoutAttr((1,)))


def symbol_count(type: MemRefType) -> int:
    """How many symbols its layout has as an affine map."""
    match type.layout:
        case None:
            return 0
        case StridedLayoutAttr(strides, offset):
            return (*strides, offset).count(DYNAMIC)
        case ir.AffineMapAttr(symbols=symbols):
            return symbols
    raise ir.Unknowable


def strided_layout(type: MemRefType) -> StridedLayoutAttr | None:
    """Its layout as strides, however it is written. None where it has none."""
    found = strides_and_offset(type)
    return StridedLayoutAttr(*found) if found else None


def _known_strides(type: MemRefType) -> StridedLayoutAttr:
    if (layout := strided_layout(type)) is None:
        raise ValueError(f"{type} is not strided")
    return layout


def subview_type(source: MemRefType, slice: Slice) -> MemRefType:
    """Of a strided memref, without rank reduction."""
    layout = _known_strides(source)
    offset = reduce(plus, map(times, slice.offsets, layout.strides), layout.offset)
    strides = tuple(map(times, layout.strides, slice.strides))
    return replace(source, dimensions=tuple(slice.sizes), layout=StridedLayoutAttr(strides, offset))


def subview_dropped_dimensions(full: MemRefType, reduced: MemRefType) -> list[int] | None:
    """Where the sizes leave a choice among dimensions of size 1, the strides decide. None where they allow none."""
    units = [at for at, size in enumerate(full.shape) if size == 1] if full.rank != reduced.rank else []
    if len(units) == full.rank - reduced.rank:
        return units
    strides = _known_strides(full).strides
    surplus = Counter(strides)
    surplus.subtract(_known_strides(reduced).strides)
    dropped = []
    for at in units:
        if surplus[strides[at]] < 0:
            return None
        if surplus[strides[at]]:
            surplus[strides[at]] -= 1
            dropped.append(at)
    return dropped if len(dropped) == full.rank - reduced.rank else None


def transposed_type(source: MemRefType, order: Sequence[int]) -> MemRefType:
    layout = _known_strides(source)
    strides = tuple(layout.strides[at] for at in order)
    return replace(source.with_shape(source.shape[at] for at in order), layout=replace(layout, strides=strides))


def expanded_type(source: MemRefType, shape: Sequence[int], groups: Reassociation) -> MemRefType | None:
    """None where the source is not strided."""
    if has_identity_layout(source):
        return replace(source.with_shape(shape), layout=None)
    if (layout := strided_layout(source)) is None:
        return None
    strides = [1] * len(shape)
    for group, stride in zip(groups, layout.strides, strict=True):
        for at in group:
            strides[at] = reduce(times, shape[at + 1 : group[-1] + 1], stride)
    return replace(source.with_shape(shape), layout=StridedLayoutAttr(tuple(strides), layout.offset))


def _collapsed_stride(sizes: Sequence[int], strides: Sequence[int]) -> int | None:
    """Of one group. None where it is known not to be contiguous."""
    inner = max((at for at, size in enumerate(sizes) if size != 1), default=0)
    # A dynamic size may turn out to be 1, and its stride then means nothing.
    stride = DYNAMIC if inner and sizes[inner] == DYNAMIC else strides[inner]
    for at in range(len(sizes) - 1):
        wanted = reduce(times, sizes[at + 1 :], stride)
        if sizes[at] != 1 and DYNAMIC not in (wanted, strides[at]) and wanted != strides[at]:
            return None
    return stride


def collapsed_type(source: MemRefType, groups: Reassociation) -> MemRefType | None:
    """None where the source is not strided, or a group is not contiguous."""
    result = source.with_shape(collapsed_shape(source.shape, groups))
    if has_identity_layout(source):
        return replace(result, layout=None)
    if (layout := strided_layout(source)) is None:
        return None
    strides = []
    for group in groups:
        stride = _collapsed_stride([source.shape[at] for at in group], [layout.strides[at] for at in group])
        if stride is None:
            return None
        strides.append(stride)
    return replace(result, layout=StridedLayoutAttr(tuple(strides), layout.offset))


def with_canonical_layout(type: MemRefType) -> MemRefType:
    """A strided memref with no layout where that says the same, else with an affine map."""
    layout = _known_strides(type)
    if layout is StridedLayoutAttr(contiguous_strides(type.shape)):
        return replace(type, layout=None)
    symbols = map(Symbol, count())
    offset, *strides = (
        next(symbols) if each == DYNAMIC else Constant(each) for each in (layout.offset, *layout.strides)
    )
    terms = [Dim(at) * stride for at, stride in enumerate(strides)]
    # MLIR orders the terms by the position of their first identifier, and a constant last.
    terms.insert(1 if layout.offset == DYNAMIC and DYNAMIC in layout.strides else len(terms), offset)
    symbol_total = symbol_count(replace(type, layout=layout))
    return replace(type, layout=ir.AffineMapAttr(type.rank, symbol_total, (reduce(Expr.__add__, terms),)))
