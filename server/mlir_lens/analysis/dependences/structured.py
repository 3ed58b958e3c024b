"""The dependences between the iterations of a structured op.

Its iterator kinds promise that different buffers do not overlap, so only views of one buffer are compared.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.aliasing import base_of, is_global
from mlir_lens.analysis.dependences import distances_within
from mlir_lens.analysis.dependences.constraints import Range
from mlir_lens.analysis.dependences.iterations import Iteration
from mlir_lens.analysis.effects import own_effects
from mlir_lens.analysis.index_expressions import Sum, number
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.slices import slice_of
from mlir_lens.dialects.memref.types import subview_dropped_dimensions, subview_type
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import DYNAMIC, AffineMapAttr, MemRefType, Operation, Value


class Overlap(NamedTuple):
    """An element of the init `written` is used as one of `used` in another iteration."""

    written: Value
    used: Value
    distances: Sequence[Range]
    """For each loop: its counter in the later iteration, less that in the earlier."""


_Use = tuple[Value, AffineMapAttr | None]
"""Without a map, it may be any element."""


class _Run(Iteration):
    """One iteration of the op, and the element that it uses, as subscripts of the buffer behind any subviews."""

    def __init__(self, op: Operation, of: Structure, use: _Use, copy: int) -> None:
        super().__init__(op, op, copy)
        counters = [Value(ir.INDEX) for _ in of.iterators]
        self.counters = [self.value(each) for each in counters]
        for counter, size in zip(self.counters, of.loop_sizes(), strict=True):
            self._limit(counter, size)
        self.buffer, map = use[0].defined, use[1]
        self.place = [self.expression(each, counters, map.dims) for each in map.results] if map else []
        while map and (view := self.buffer.defining_op):
            if view.is_opaque or not self._enter_source(view):
                break

    def _sum(self, index: int | Value) -> Sum:
        return number(index) if isinstance(index, int) else self.value(index)

    def _limit(self, index: Sum, size: int | Value) -> None:
        self.not_negative.append(index)
        if isinstance(size, Value) or size != DYNAMIC:
            self.not_negative.append(self._sum(size).plus(index, -1).plus(number(-1)))

    def _enter_source(self, view: Operation) -> bool:
        if view.name not in ("memref.cast", "memref.subview") or not view.operands[0].typed(MemRefType).has_rank:
            return False
        if view.name == "memref.subview":
            parts = slice_of(view)
            full = subview_type(view.operands[0].typed(MemRefType), parts)
            if (dropped := subview_dropped_dimensions(full, view.result.typed(MemRefType))) is None:
                return False
            groups = map(view.operand_group, ("offsets", "sizes", "strides"))
            kept, self.place = iter(self.place), []
            for at, (offset, size, stride) in enumerate(zip(*map(mixed, parts, groups), strict=True)):
                self._limit(index := number(0) if at in dropped else next(kept), size)
                self.place.append(self._sum(offset).plus(self.combined("*", index, self._sum(stride))))
        self.buffer = view.operands[0].defined
        return True


def _are_alike(first: Value, second: Value) -> bool:
    """Whether they are the same view, though perhaps made twice."""
    if first.defined is second.defined:
        return True
    one, other = first.defining_op, second.defining_op
    if not one or not other or (base_of(first) is first.defined and not is_global(first)):
        return False
    is_same_op = (one.kind, one.attributes, first.type) == (other.kind, other.attributes, second.type)
    return is_same_op and first.index == second.index and all(map(_are_alike, one.operands, other.operands))


def _uses(op: Operation, of: Structure) -> Iterator[_Use]:
    for at, (operand, map) in enumerate(zip(of.operands, of.maps, strict=True)):
        if at >= len(of.inputs) or of.reads(at):
            yield operand, map
    for inner in op.regions[0].walk():
        yield from ((effect.buffer, None) for effect in own_effects(inner) or () if effect.buffer)


def _overlap(op: Operation, of: Structure, write: _Use, use: _Use, directions: Sequence[str]) -> Overlap | None:
    runs = _Run(op, of, write, 0), _Run(op, of, use, 1)
    zero, not_negative = runs[0].zero + runs[1].zero, runs[0].not_negative + runs[1].not_negative
    if _are_alike(runs[0].buffer, runs[1].buffer):
        zero += [one.plus(other, -1) for one, other in zip(runs[0].place, runs[1].place, strict=False)]
    for earlier, later in (runs, runs[::-1]):
        distances = [new.plus(old, -1) for old, new in zip(earlier.counters, later.counters, strict=True)]
        for each in directions:
            if found := distances_within(distances, each, zero, not_negative):
                return Overlap(write[0], use[0], found)
    return None


def overlap_in(op: Operation, of: Structure, directions: Sequence[str]) -> Overlap | None:
    """The first between an init and another use of its memory. The directions are those of `dependence_in`."""
    uses = [use for use in _uses(op, of) if isinstance(use[0].type, MemRefType)]
    for write in zip(of.inits, of.init_maps, strict=True):
        others = list(uses)
        if write in others:
            others.remove(write)
            for use in others:
                shares_memory = _are_alike(base_of(write[0]), base_of(use[0]))
                if shares_memory and (found := _overlap(op, of, write, use, directions)):
                    return found
    return None


def _accumulates(of: Structure, init: int) -> bool:
    """Whether the body only combines the init's element with others, by one op whose order does not matter."""
    end, value = of.body.last, of.body.arguments[len(of.inputs) + init]
    names = set()
    while len(users := value.users) == 1 and users[0].has_trait("IsCommutative") and len(users[0].results) == 1:
        names.add(users[0].name)
        value = users[0].result
    return end is not None and len(names) == 1 and users == [end] and end.operands[init] is value


def ordered_update_in(op: Operation, of: Structure, directions: Sequence[str]) -> Overlap | None:
    """The first between two updates of one element of an init, where their order may matter beyond rounding."""
    for init, write in enumerate(zip(of.inits, of.init_maps, strict=True)):
        is_sum = bool(of.loop_names) or (of.reads(len(of.inputs) + init) and _accumulates(of, init))
        if not is_sum and (found := _overlap(op, of, write, write, directions)):
            return found
    return None
