"""Parts of vectors that can be had from what made the whole."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents, vector_of
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.vector.parts import (
    as_listed,
    linear_position,
    listed,
    positions_in,
    shape_of,
    static_position,
)
from mlir_lens.passes.folds.vector.shapes import only_adds_leading_ones
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.vector.building import broadcast, can_broadcast, extract, shape_cast

dialect = Dialect("vector")


@dialect.implements(patterns, "vector.extract")
def part_of_a_broadcast(op: Operation, build: Rewriter) -> Value:
    made = maker(op.operands[0], "vector.broadcast", "vector.shape_cast")
    source, type = made.operands[0], op.result.type
    if made.name == "vector.shape_cast" and not only_adds_leading_ones(made):
        raise Refusal
    if not isinstance(type, VectorType) or not can_broadcast(source.type, type):
        raise Refusal
    return broadcast(build, source, type)


@dialect.implements(patterns, "vector.extract")
def all_of_a_shape_cast(op: Operation, build: Rewriter) -> Value:
    source, type = maker(op.operands[0], "vector.shape_cast").operands[0], op.result.type
    whole = source.typed(VectorType)
    if not isinstance(type, VectorType) or (type.element_count, len(type.scalable)) != (
        whole.element_count,
        len(whole.scalable),
    ):
        raise Refusal
    return shape_cast(build, source, type)


@dialect.implements(patterns, "vector.extract")
def run_of_elements(op: Operation, build: Rewriter) -> Value:
    made, position, type = maker(op.operands[0], "vector.from_elements"), static_position(op), op.result.type
    if position is None or not isinstance(type, VectorType):
        raise Refusal
    start = linear_position(position, shape_of(made.result))
    return build.value(made.name, type, *made.operands[start : start + type.element_count])


@dialect.implements(patterns, "vector.extract_strided_slice")
def slice_of_a_broadcast(op: Operation, build: Rewriter) -> Value:
    source, type = maker(op.operands[0], "vector.broadcast").operands[0], op.result.typed(VectorType)
    before = extents(source.type)
    added = type.rank - len(before)
    after = [old if old == Extent(1) else new for old, new in zip(before, extents(type)[added:], strict=True)]
    if after != before:
        offsets = [
            0 if old == Extent(1) else at for old, at in zip(before, listed(op, "offsets")[added:], strict=False)
        ]
        sizes, strides = as_listed(extent.size for extent in after[: len(offsets)]), as_listed([1] * len(offsets))
        part = vector_of(after, type.element)
        source = build.value(op.name, part, source, offsets=as_listed(offsets), sizes=sizes, strides=strides)
    return broadcast(build, source, type)


@dialect.implements(patterns, "vector.extract_strided_slice")
def contiguous_slice(op: Operation, build: Rewriter) -> Value:
    whole, sizes = op.operands[0].typed(VectorType), listed(op, "sizes")
    count = max((at + 1 for at, size in enumerate(sizes) if size != whole.shape[at]), default=0)
    if whole.scalable or count in (0, whole.rank) or set(sizes[:count]) != {1}:
        raise Refusal
    while count < len(sizes) - 1 and sizes[count] == 1:
        count += 1
    return shape_cast(build, extract(build, op.operands[0], listed(op, "offsets")[:count]), op.result.type)


@dialect.implements(patterns, "vector.to_elements")
def elements_of_a_broadcast(op: Operation, build: Rewriter) -> Sequence[Value]:
    source = maker(op.operands[0], "vector.broadcast").operands[0]
    if not isinstance(type := source.type, VectorType):
        raise Refusal
    elements = build.op(op.name, [source], [type.element] * type.element_count).results
    places = (place[len(place) - type.rank :] for place in positions_in(shape_of(op.operands[0])))
    return [
        elements[linear_position([at % size for at, size in zip(place, type.shape, strict=True)], type.shape)]
        for place in places
    ]
