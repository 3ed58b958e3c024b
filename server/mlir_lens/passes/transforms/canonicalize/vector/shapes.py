"""Chains of broadcasts, shape casts, transpositions and shuffles."""

import math

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.vector.parts import linear_position, positions_in, shape_of
from mlir_lens.passes.folds.vector.shapes import keeps_the_order
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.vector.building import broadcast, can_broadcast, shape_cast, splat_scalar

dialect = Dialect("vector")


@dialect.implements(patterns, "vector.broadcast")
def broadcast_twice(op: Operation, build: Rewriter) -> Value:
    return broadcast(build, maker(op.operands[0], op.name).operands[0], op.result.type)


def _strides_of(source: Value, type: Type) -> list[list[Extent] | int]:
    """In a broadcast of `source` to that type: how far apart the elements lie along each dimension that varies."""
    whole = extents(type)[::-1]
    inner = [whole[:at] for at, extent in enumerate(extents(source.type)[::-1]) if extent != Extent(1)]
    return [part if any(each.is_scalable for each in part) else math.prod(each.size for each in part) for part in inner]


@dialect.implements(patterns, "vector.shape_cast")
def shape_cast_of_a_broadcast(op: Operation, build: Rewriter) -> Value:
    source, type = maker(op.operands[0], "vector.broadcast").operands[0], op.result.typed(VectorType)
    before = source.type
    if isinstance(before, VectorType) and (before.element_count, len(before.scalable)) == (
        type.element_count,
        len(type.scalable),
    ):
        return shape_cast(build, source, type)
    if not can_broadcast(before, type) or _strides_of(source, op.operands[0].type) != _strides_of(source, type):
        raise Refusal
    return broadcast(build, source, type)


@dialect.implements(patterns, "vector.transpose")
def transposed_shape_cast(op: Operation, build: Rewriter) -> Value:
    if not keeps_the_order(op):
        raise Refusal
    return shape_cast(build, maker(op.operands[0], "vector.shape_cast").operands[0], op.result.type)


@dialect.implements(patterns, "vector.transpose")
def transposed_twice(op: Operation, build: Rewriter) -> Value:
    earlier = maker(op.operands[0], op.name)
    order = [earlier.integers("permutation")[at] for at in op.integers("permutation")]
    return build.value(op.name, op.result.type, *earlier.operands, permutation=order)


@dialect.implements(patterns, "vector.transpose")
def transposed_elements(op: Operation, build: Rewriter) -> Value:
    elements, order = maker(op.operands[0], "vector.from_elements").operands, op.integers("permutation")
    places = ([place[order.index(at)] for at in range(len(order))] for place in positions_in(shape_of(op.result)))
    moved = [elements[linear_position(place, shape_of(op.operands[0]))] for place in places]
    return build.value("vector.from_elements", op.result.type, *moved)


@dialect.implements(patterns, "vector.transpose")
def transposed_broadcast(op: Operation, build: Rewriter) -> Value:
    """Where the dimensions that vary stay in place, and no other one passes them."""
    source, order = maker(op.operands[0], "vector.broadcast").operands[0], op.integers("permutation")
    for at, extent in enumerate(extents(source.type), len(order) - len(shape_of(source))):
        if extent != Extent(1) and not order[at] == at == max(order[: at + 1]):
            raise Refusal
    return broadcast(build, source, op.result.type)


@dialect.implements(patterns, "vector.shuffle")
def shuffled_splats(op: Operation, build: Rewriter) -> Value:
    return broadcast(build, splat_scalar(*op.operands), op.result.type)


@dialect.implements(patterns, "vector.shuffle")
def shuffle_that_interleaves(op: Operation, build: Rewriter) -> Value:
    (first, second), mask = op.operands, op.integers("mask")
    length = math.prod(shape_of(first))
    if first.type is not second.type or len(shape_of(op.result)) != 1:
        raise Refusal
    if list(mask) != [side + at for at in range(length) for side in (0, length)]:
        raise Refusal
    return build.value("vector.interleave", op.result.type, first, second)


@dialect.implements(patterns, "vector.shuffle")
def shuffle_of_one_scalar(op: Operation, build: Rewriter) -> Value:
    mask = op.integers("mask")
    if shape_of(op.operands[0]) or len(mask) != 1:
        raise Refusal
    return broadcast(build, op.operands[mask[0]], op.result.type)
