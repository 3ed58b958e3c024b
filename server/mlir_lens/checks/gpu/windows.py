"""The elements that an access touches, one dimension at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.intervals import Interval
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.interfaces.memory import Access, Tile
from mlir_lens.ir import AffineMapAttr, MemRefType, Type, Value
from mlir_lens.ir.layout import strides_and_offset

Index = Callable[[Ranges], Interval | None]


class Window(NamedTuple):
    buffer: Value
    type: Type
    axis: int
    size: int
    start: Value | Index
    length: int = 1

    def first(self, ranges: Ranges) -> Interval | None:
        return ranges.of(self.start) if isinstance(self.start, Value) else self.start(ranges)


def _tile_lengths(type: MemRefType, rows: int, columns: int, step: int) -> dict[int, int]:
    """By dimension, where -1 is the last. Rows may ignore the memref's shape, but not run beyond its first one."""
    if (layout := strides_and_offset(type)) is None or not type.rank or isinstance(type.element, ir.VectorType):
        return {}
    strides, lengths = layout[0], {}
    if type.layout is None and strides[0] > 0:
        lengths[0] = ((rows - 1) * step + columns - 1) // strides[0] + 1
    along = next((axis for axis, stride in enumerate(strides[:-1]) if stride == step and type.shape[axis] != 1), None)
    if along is not None and (along == 0 or rows <= type.shape[along]):
        lengths[along] = max(rows, lengths.get(along, 1))
    if step == 0 or (along is not None and columns <= type.shape[-1]):
        lengths[-1] = columns
    return lengths


def _affine_index(map: AffineMapAttr, axis: int, inputs: Sequence[Value], ranges: Ranges) -> Interval | None:
    return ranges.expression(map.results[axis], inputs, map.dims)


def windows_in_memref(access: Access, ranges: Ranges) -> Iterator[Window]:
    type, span, map = access.buffer.typed(MemRefType), access.span, access.map
    if access.inside == "first":
        lengths = {}
    elif isinstance(span, Tile):
        step = span.stride if isinstance(span.stride, int) else ranges.constant(span.stride)
        lengths = {} if step is None else _tile_lengths(type, span.rows, span.columns, step)
    else:
        lengths = dict(enumerate(span, -len(span)))
    if not map and len(access.indices) < type.rank:  # not every release verifies their number
        return
    for axis, size in enumerate(type.shape):
        start: Value | Index = partial(_affine_index, map, axis, access.indices) if map else access.indices[axis]
        length = max(lengths.get(axis, 1), lengths.get(axis - type.rank, 1))
        yield Window(access.buffer, type, axis, size, start, length)
