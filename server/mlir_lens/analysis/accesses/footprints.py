"""The bytes that one run of an access reaches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import compared, evaluated, plus, times, weighted_sum
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.threads import Number, Threads, extremes, extremes_among, where
from mlir_lens.analysis.accesses.values import MOST_ELEMENTS, Elements, Known, View, as_number
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.interfaces.memory import Access, Tile
from mlir_lens.ir import Operation, Type, Value


def _bytes_in(type: Type) -> int:
    """0 where its elements share bytes, or its size is not known."""
    scalar = ir.element_of(type)
    if isinstance(type, ir.VectorType):
        is_packed = isinstance(scalar, ir.IntegerType | ir.FloatType) and scalar.width % 8
        return 0 if type.scalable or is_packed else type.element_count * _bytes_in(scalar)
    try:
        return DEFAULT_LAYOUT.size_of(type)
    except ir.Unknowable:
        return 0


def _leaves(index: Number | None, length: int, size: Number | None, threads: Threads) -> bool:
    """Whether `length` indices from there on are outside a dimension for some thread."""
    if index is None or size is None:
        return False
    most = extremes(size)[1] - length
    low, high = extremes(index)
    if low < 0 or high > most:
        low, high = extremes_among(index, threads)
    return low < 0 or high > most


class Footprint:
    """What is the same in each run of an access."""

    def __init__(self, op: Operation, access: Access, *, is_anywhere: bool = False) -> None:
        """`is_anywhere` is for an op of which only the buffer is known."""
        self.op, self.access = op, access
        type, span = access.buffer.type, access.span
        moved = (access.stored or (op.results[0] if op.results and not access.writes else op.operands[-1])).type
        self._is_pointer = not isinstance(type, ir.MemRefType)
        if isinstance(type, ir.MemRefType):
            self._rank, self._unit = len(type.dimensions or ()), _bytes_in(type.element)
            self._element_size = _bytes_in(ir.element_of(type.element))
            is_too_narrow = isinstance(type.element, ir.IntegerType | ir.FloatType) and 1 < type.element.width < 8
            if is_too_narrow or (isinstance(moved, ir.VectorType) and moved.scalable):
                self._unit = 0
        else:
            self._rank, self._element_size = 0, _bytes_in(ir.element_of(moved))
            self._unit = _bytes_in(moved) if not span else self._element_size
        if isinstance(span, Tile):
            self._element_size = span.element_bits // 8
            self._unit = self._element_size if self._is_pointer else self._unit
            span = ()
        self._lengths = (1,) * (self._rank - len(span)) + tuple(span)
        self._is_partial = bool(access.mask or access.distances or access.is_clipped)
        self.cost = prod(self._lengths[: None if self._is_partial else -1])
        """Of one run, as work."""
        if is_anywhere or self.cost > MOST_ELEMENTS or len(span) > max(self._rank, 1):
            self._unit, self.cost = 0, 1

    def touches(
        self, values: Mapping[Value, Known], threads: Threads, is_certain: bool, first_lanes: Threads
    ) -> list[Touch]:
        access = self.access
        view, stored = values[access.buffer], values[access.stored] if access.stored else None
        buffer = view.buffer if isinstance(view, View) else None
        is_certain = is_certain and access.is_by_each_lane
        touch = Touch(self.op, access, buffer, threads, None, self._unit, self._element_size, is_certain, stored=stored)
        if not isinstance(view, View) or not self._unit or len(view.strides) != self._rank:
            return [touch]
        indices = [as_number(values[each]) for each in access.indices]
        if map := access.map:
            indices = [evaluated(result, indices, map.dims) for result in map.results]
        if len(indices) != self._rank:
            return [touch]
        touch.offset = plus(view.start, times(weighted_sum(indices, view.strides, view.offset), self._unit))
        if touch.offset is None:
            return [touch]
        if self._is_partial:
            found = self._joined(self._elements(touch, view, indices, values))
        else:
            for index, length, size in zip(indices, self._lengths, view.sizes, strict=False):
                touch.is_outside |= _leaves(index, length, size, threads)
            if isinstance(access.span, Tile):
                found = list(self._tile(touch, access.span, values, first_lanes))
            else:
                found = list(self._rows(touch, view)) if access.span else [touch]
        for each in found:
            each.is_outside |= _leaves(each.offset, each.width, view.buffer.size or 1 << 62, each.threads)
        return found

    @staticmethod
    def _part(whole: Touch, distance: Number | None, width: int, first_element: int, threads: Threads) -> Touch:
        place = whole.op, whole.access, whole.buffer, threads, plus(whole.offset, distance), width
        return Touch(*place, whole.element_size, whole.is_certain, whole.is_outside, first_element, whole.stored)

    def _rows(self, whole: Touch, view: View) -> Iterator[Touch]:
        strides = view.strides or (1,)
        run = self._lengths[-1] if strides[-1] == 1 else 1
        if prod(self._lengths) > MOST_ELEMENTS * run:
            yield self._part(whole, None, self._unit, 0, whole.threads)
            return
        starts = product(*map(range, self._lengths[:-1]), range(0, self._lengths[-1], run or 1))
        for number, start in enumerate(starts):
            distance = times(weighted_sum(start, strides), self._unit)
            yield self._part(whole, distance, run * self._unit, number * run, whole.threads)

    def _tile(self, whole: Touch, tile: Tile, values: Mapping[Value, Known], first_lanes: Threads) -> Iterator[Touch]:
        stride = tile.stride if isinstance(tile.stride, int) else values[tile.stride]
        width, threads = tile.columns * tile.element_bits // 8, whole.threads & first_lanes
        for row in range(min(tile.rows, MOST_ELEMENTS) if threads else 0):
            yield self._part(whole, times(stride, row * self._unit), width, row * tile.columns, threads)

    def _elements(
        self, whole: Touch, view: View, indices: Sequence[Number | None], values: Mapping[Value, Known]
    ) -> Iterator[Touch]:
        """One by one, each with the threads that do not leave it out."""
        access = self.access
        mask, distances = (each and values[each] for each in (access.mask, access.distances))
        for number, steps in enumerate(product(*map(range, self._lengths))):
            moves: Sequence[Known] = steps
            if access.distances:
                moves = [*steps[:-1], distances.items[number] if isinstance(distances, Elements) else None]
            places = list(map(plus, indices, moves))
            conditions = [as_number(mask.items[number]) if isinstance(mask, Elements) else None] if access.mask else []
            if access.is_clipped:
                conditions += [compared("slt", 64, at, size) for at, size in zip(places, view.sizes, strict=True)]
            threads = whole.threads
            for condition in conditions:
                threads = threads if condition is None else where(condition, threads)
            if threads:
                distance = times(weighted_sum(moves, view.strides or (1,)), self._unit)
                part = self._part(whole, distance, self._unit, number, threads)
                part.is_certain &= None not in conditions
                part.is_outside = any(
                    _leaves(at, 1, size, threads) for at, size in zip(places, view.sizes, strict=False)
                )
                yield part

    @staticmethod
    def _joined(elements: Iterator[Touch]) -> list[Touch]:
        """Adjacent elements that the same threads access are one touch."""
        found: list[Touch] = []
        for each in elements:
            last = found[-1] if found else None
            if (
                last
                and each.offset is not None
                and (last.threads, last.is_certain) == (each.threads, each.is_certain)
                and plus(last.offset, last.width) == each.offset
                and (each.first_element - last.first_element) * each.width == last.width
            ):
                last.width += each.width
                last.is_outside |= each.is_outside
            else:
                found.append(each)
        return found
