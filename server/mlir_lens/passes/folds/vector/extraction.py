"""The folds of the ops that take a part of a vector."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import constant_of_type, made_by
from mlir_lens.passes.folds.traits import source_of_the_same_type
from mlir_lens.passes.folds.vector.parts import (
    POISON_INDEX,
    as_listed,
    elements_of,
    linear_position,
    listed,
    make_position_static,
    poison_for,
    position_at,
    position_of,
    positions_in,
    redirect,
    shape_of,
    static_position,
    uniform_constant,
)
from mlir_lens.passes.folds.vector.shapes import only_adds_leading_ones
from mlir_lens.passes.patterns import Kept, updated

dialect = Dialect("vector")
dialect.implements(Fold, "vector.extract", "vector.extract_strided_slice")(source_of_the_same_type)


@dialect.implements(Fold, "vector.extract")
def extraction(op: Operation) -> Folded:
    source = op.operands[0]
    if changed := make_position_static(op, [source]):
        return changed
    if POISON_INDEX in op.integers("static_position"):
        return poison_for(op)
    if folded := uniform_constant(source, op.result.type) or _from_broadcast(op):
        return folded
    if (position := static_position(op)) is None:
        return None
    if elements := elements_of(source):
        start = linear_position(position, shape_of(source))
        return constant_of_type(op.result.type, elements[start : start + math.prod(shape_of(op.result))])
    maker = made_by(source, *_BY_SOURCE)
    return _BY_SOURCE[maker.name](op, maker, position) if maker else None


def _from_extraction(op: Operation, earlier: Operation, position: Sequence[int]) -> Folded:
    outer = static_position(earlier)
    is_plain = outer is not None and len(outer) < len(shape_of(earlier.operands[0]))
    return redirect(op, earlier.operands, [*outer, *position]) if is_plain and outer is not None else None


def _from_insertions(op: Operation, maker: Operation, position: Sequence[int]) -> Folded:
    """Follows the part back through insertions and transpositions. `kept` are its dimensions, as they lie there."""
    source, kept = op.operands[0], list(range(-1, -1 - len(shape_of(op.result)), -1))
    place = [*position, *kept]
    while link := made_by(source, "vector.insert", "vector.transpose"):
        if link.name == "vector.transpose":
            order = link.integers("permutation")
            source, place = link.operands[0], [place[order.index(at)] for at in range(len(order))]
            continue
        if (target := static_position(link)) is None:
            break
        if tuple(place[: len(target)]) == target:
            source, place = link.operands[0], place[len(target) :]
            if source.type is op.result.type and place == kept:
                return source
            break
        if all(index < 0 or index == other for index, other in zip(place, target, strict=False)):
            return None
        source = link.operands[1]
    leading = len(place) - len(kept)
    if source is op.operands[0] or place[leading:] != kept or not isinstance(source.type, ir.VectorType):
        return None
    return redirect(op, [source], place[:leading])


def _from_broadcast(op: Operation) -> Folded:
    maker = made_by(op.operands[0], "vector.broadcast", "vector.shape_cast")
    if not maker or (maker.name == "vector.shape_cast" and not only_adds_leading_ones(maker)):
        return None
    source = maker.operands[0]
    if source.type is op.result.type:
        return source
    shape, part, whole = shape_of(source), shape_of(op.result), shape_of(maker.result)
    leading = len(shape) - len(part)
    if leading < 0 or shape[leading:] != part or not isinstance(source.type, ir.VectorType):
        return None
    added = len(whole) - len(shape)
    position = position_of(op)[added:]
    return redirect(op, [source], [position[at] if shape[at] == whole[added + at] else 0 for at in range(leading)])


def _from_shuffle(op: Operation, shuffle: Operation, position: Sequence[int]) -> Folded:
    first, second = shuffle.operands
    if len(shape_of(first)) != 1:
        return None
    index, length = shuffle.integers("mask")[position[0]], shape_of(first)[0]
    return redirect(op, [first], [index]) if index < length else redirect(op, [second], [index - length])


def _from_shape_cast(op: Operation, cast: Operation, position: Sequence[int]) -> Folded:
    shape, part = shape_of(cast.operands[0]), shape_of(op.result)
    leading = len(shape) - len(part)
    if leading < 0 or shape[leading:] != part or cast.result.typed(ir.VectorType).scalable:
        return None
    linear = linear_position(position, shape_of(cast.result)[: len(position)])
    return redirect(op, cast.operands, position_at(linear, shape[:leading]))


def _from_slice(op: Operation, slice: Operation, position: Sequence[int]) -> Folded:
    offsets, whole, part = listed(slice, "offsets"), shape_of(slice.operands[0]), shape_of(slice.result)
    if whole[len(position) :] != part[len(position) :]:
        return None
    offsets += [0] * len(position)
    return redirect(op, slice.operands, [index + offset for index, offset in zip(position, offsets, strict=False)])


def _from_inserted_slices(op: Operation, insertion: Operation | None, position: Sequence[int]) -> Folded:
    part = shape_of(op.result)
    while insertion:
        inserted, offsets = shape_of(insertion.operands[0]), listed(insertion, "offsets")
        if len(part) > len(inserted):
            return None
        added = len(offsets) - len(inserted)
        within = [index - offset for index, offset in zip(position, offsets, strict=False)]
        if all(0 <= index < size for index, size in zip(within, (1,) * added + inserted, strict=False)):
            is_whole = inserted[len(inserted) - len(part) :] == part
            return redirect(op, insertion.operands[:1], within[added:]) if is_whole else None
        insertion = made_by(insertion.operands[1], insertion.name)
    return None


def _from_elements(op: Operation, maker: Operation, position: Sequence[int]) -> Folded:
    return None if shape_of(op.result) else maker.operands[linear_position(position, shape_of(maker.result))]


_BY_SOURCE = {
    "vector.extract": _from_extraction,
    "vector.insert": _from_insertions,
    "vector.transpose": _from_insertions,
    "vector.shuffle": _from_shuffle,
    "vector.shape_cast": _from_shape_cast,
    "vector.extract_strided_slice": _from_slice,
    "vector.insert_strided_slice": _from_inserted_slices,
    "vector.from_elements": _from_elements,
}


def _slice_of_inserted_slices(op: Operation) -> Kept | None:
    offsets, sizes, source = listed(op, "offsets"), listed(op, "sizes"), op.operands[0]
    while insertion := made_by(source, "vector.insert_strided_slice"):
        inserted, source = insertion.operands
        shape = shape_of(inserted)
        if len(shape) != len(shape_of(source)) or len(offsets) != len(shape):
            return None
        within = [offset - start for offset, start in zip(offsets, listed(insertion, "offsets"), strict=True)]
        spans = list(zip(within, sizes, shape, strict=True))
        if all(start >= 0 and start + size <= limit for start, size, limit in spans):
            return updated(op, [inserted], offsets=as_listed(within))
        if all(start < limit and start + size > 0 for start, size, limit in spans):
            return None
    return None


@dialect.implements(Fold, "vector.extract_strided_slice")
def strided_slice(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.typed(ir.VectorType)
    if not (elements := elements_of(source)):
        return _slice_of_inserted_slices(op) or uniform_constant(source, type)
    shape = shape_of(source)
    start = linear_position(listed(op, "offsets"), shape)
    return constant_of_type(type, [elements[start + linear_position(at, shape)] for at in positions_in(type.shape)])


@dialect.implements(Fold, "vector.to_elements")
def to_elements(op: Operation) -> Sequence[Value] | None:
    if maker := made_by(op.operands[0], "vector.from_elements"):
        return maker.operands
    splat = made_by(op.operands[0], "vector.broadcast")
    return splat.operands * len(op.results) if splat and splat.operands[0].type is op.result.type else None
