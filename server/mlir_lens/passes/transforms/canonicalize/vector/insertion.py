"""Vectors that are put together from parts."""

import math
from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.folds.vector.insertion import LARGEST_COPIED_CONSTANT
from mlir_lens.passes.folds.vector.parts import (
    elements_of,
    linear_position,
    listed,
    positions_in,
    shape_of,
    static_position,
)
from mlir_lens.passes.patterns import Kept, Refusal, updated_if_different
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.vector.building import broadcast, extract, shape_cast, splat_scalar

dialect = Dialect("vector")


@dialect.implements(patterns, "vector.insert")
def insertion_of_everything(op: Operation, build: Rewriter) -> Value:
    part, type = op.operands[0], op.result.typed(VectorType)
    if not isinstance(part.type, VectorType) or set(extents(type)[: type.rank - part.type.rank]) - {Extent(1)}:
        raise Refusal
    return broadcast(build, part, type)


@dialect.implements(patterns, "vector.insert", "vector.insert_strided_slice")
def splat_into_the_same_splat(op: Operation, build: Rewriter) -> Value:
    part, whole = op.operands[:2]
    if splat_scalar(whole) is not (splat_scalar(part) if isinstance(part.type, VectorType) else part):
        raise Refusal
    return broadcast(build, splat_scalar(whole), whole.type) if op.name == "vector.insert" else whole


def _covering_insertions(last: Operation) -> list[tuple[int, Value]]:
    """Where each starts and what it inserts, from the last one back until no element is left out."""
    type, found = last.result.typed(VectorType), []
    covered: set[int] = set()
    link: Operation | None = last
    while link and (position := static_position(link)) is not None:
        part, whole = link.operands
        start = linear_position(position, type.shape)
        if len(covered) < type.element_count:
            found.append((start, part))
            covered.update(range(start, start + math.prod(shape_of(part))))
        if (link := made_by(whole, last.name)) and len(whole.raw_users) > 1:
            break
    if link or len(covered) < type.element_count:
        raise Refusal
    return found


@dialect.implements(patterns, "vector.insert")
def insertions_that_cover_everything(op: Operation, build: Rewriter) -> Value:
    type = op.result.typed(VectorType)
    if type.scalable or any(user.name == op.name and op.result in user.operands[1:2] for user in op.result.raw_users):
        raise Refusal
    elements: dict[int, Value] = {}
    for start, part in reversed(_covering_insertions(op)):
        parts: Sequence[Value] = [part]
        if isinstance(part.type, VectorType):
            parts = build.op("vector.to_elements", [part], [type.element] * part.type.element_count).results
        elements.update(enumerate(parts, start))
    return build.value("vector.from_elements", type, *(elements[at] for at in range(type.element_count)))


@dialect.implements(patterns, "vector.insert_strided_slice")
def slice_put_back(op: Operation, build: Rewriter) -> Value:
    taken, whole = maker(op.operands[0], "vector.extract_strided_slice"), op.operands[1]
    if taken.operands[0] is not whole or listed(taken, "offsets") != listed(op, "offsets"):
        raise Refusal
    return whole


@dialect.implements(patterns, "vector.insert_strided_slice")
def constant_into_a_constant(op: Operation, build: Rewriter) -> Value:
    (part, whole), type = op.operands, op.result.typed(VectorType)
    if type.element_count > LARGEST_COPIED_CONSTANT and len(whole.raw_users) > 1:
        raise Refusal
    if not (new := elements_of(part)) or not (elements := elements_of(whole)):
        raise Refusal
    start, trailing = linear_position(listed(op, "offsets"), type.shape), type.shape[type.rank - len(shape_of(part)) :]
    for place, number in zip(positions_in(shape_of(part)), new, strict=True):
        elements[start + linear_position(place, trailing)] = number
    return constant(build, type, *elements)


@dialect.implements(patterns, "vector.from_elements")
def equal_elements(op: Operation, build: Rewriter) -> Value:
    if len(set(op.operands)) != 1:
        raise Refusal
    return broadcast(build, op.operands[0], op.result.type)


@dialect.implements(patterns, "vector.from_elements")
def elements_in_their_old_order(op: Operation, build: Rewriter) -> Value:
    extractions = [maker(element, "vector.extract") for element in op.operands]
    source, first = extractions[0].operands[0], static_position(extractions[0])
    if first is None or source.typed(VectorType).scalable:
        raise Refusal
    shape, kept = shape_of(source), len(first)
    while kept and not first[kept - 1] and math.prod(shape[kept:]) < len(extractions):
        kept -= 1
    if math.prod(shape[kept:]) != len(extractions):
        raise Refusal
    for extraction, place in zip(extractions, positions_in(shape[kept:]), strict=True):
        if extraction.operands[0] is not source or static_position(extraction) != first[:kept] + place:
            raise Refusal
    return shape_cast(build, extract(build, source, first[:kept]) if kept else source, op.result.type)


@dialect.implements(patterns, "vector.insert")
def extractions_along_a_chain(op: Operation, build: Rewriter) -> Kept:
    """Each moves back to where its element was inserted. Folding them one by one would walk the chain for each."""
    base, has_changed = op.operands[1], False
    holders: dict[Sequence[int], Value] = {}
    link = None if made_by(base, op.name) else op
    while link and not shape_of(link.operands[0]) and (position := static_position(link)) is not None:
        holders[position] = whole = link.result
        link = None
        for user in [user for user in whole.raw_users if not user.is_opaque]:
            if user.name == op.name and user.operands[1] is whole:
                link = user
            elif user.name == "vector.extract" and len(place := static_position(user) or ()) == len(position) > 0:
                has_changed |= bool(updated_if_different(user, [holders.get(place, base)]))
    if not has_changed:
        raise Refusal
    return Kept.CHANGED
