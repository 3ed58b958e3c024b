"""Shape casts and transpositions become extractions and insertions."""

import math
from collections.abc import Sequence

from mlir_lens.dialects.vector.types import Extent, extents, extracted_type, vector_of
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    extract,
    extract_slice,
    insert,
    insert_slice,
    poison,
    transposed,
)
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.vector.parts import positions_in, shape_of
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


@patterns.lowers("vector.transpose")
def repeated_transposition(op: Operation, build: Rewriter) -> Value:
    earlier = maker(op.operands[0], op.name)
    first = earlier.integers("permutation")
    return transposed(build, earlier.operands[0], [first[at] for at in op.integers("permutation")])


@patterns.lowers("vector.transpose")
def transposition(op: Operation, build: Rewriter) -> Value:
    source, order = op.operands[0], list(op.integers("permutation"))
    if source.typed(VectorType).scalable:
        if order == [1, 0] and Extent(1) in extents(source.type):
            return build.value("vector.shape_cast", op.result.type, source)
        raise Refusal("a scalable vector cannot be transposed element by element")
    while order and order[-1] == len(order) - 1:
        order.pop()
    if not order:
        return source
    result = poison(build, op.result.type)
    for position in positions_in(shape_of(source)[: len(order)]):
        result = insert(build, extract(build, source, *position), result, *(position[at] for at in order))
    return result


@patterns.lowers("vector.shape_cast")
def reshape(op: Operation, build: Rewriter) -> Value:
    source, type = op.operands[0], op.result.typed(VectorType)
    if type.scalable:
        return _reshape_scalable(build, source, type)
    old, new = list(shape_of(source)), list(type.shape)
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    if old and new and (piece := math.gcd(old[-1], new[-1])) > 1:
        return _reshape_by_slices(build, source, type, old, new, piece)
    result = poison(build, type)
    for taken, placed in zip(positions_in(old), positions_in(new), strict=True):
        result = insert(build, extract(build, source, *taken), result, *placed)
    return result


def _reshape_by_slices(
    build: Rewriter, source: Value, type: VectorType, old: Sequence[int], new: Sequence[int], piece: int
) -> Value:
    """`old` and `new` are the shapes without their common end. `piece` divides the last size of both."""
    inner = type.shape[len(new) :]
    rows = (extract(build, source, *position) for position in positions_in(old[:-1]))
    pieces = (
        extract_slice(build, row, [start, *[0] * len(inner)], [piece, *inner])
        for row in rows
        for start in range(0, old[-1], piece)
    )
    result = poison(build, type)
    for position in positions_in(new[:-1]):
        row = poison(build, extracted_type(type, len(position)))
        for start in range(0, new[-1], piece):
            row = insert_slice(build, next(pieces), row, [start, *[0] * len(inner)])
        result = insert(build, row, result, *position)
    return result


def _reshape_scalable(build: Rewriter, source: Value, type: VectorType) -> Value:
    if any(each.scalable != (each.rank - 1,) for each in (source.typed(VectorType), type)):
        raise Refusal("only the last dimension of a reshaped vector can be scalable")
    (*old, taken), (*new, placed) = shape_of(source), type.shape
    piece = math.gcd(taken, placed)
    piece_type = vector_of([Extent(piece, is_scalable=True)], type.element)
    rows = (extract(build, source, *position) for position in positions_in(old))
    pieces = (
        row if piece == taken else build.value("vector.scalable.extract", piece_type, row, pos=start, hint="piece")
        for row in rows
        for start in range(0, taken, piece)
    )
    result = poison(build, type)
    for position in positions_in(new):
        row = part = next(pieces)
        if piece < placed:
            row = extract(build, result, *position)
            for start in range(0, placed, piece):
                row = build.like("vector.scalable.insert", next(pieces) if start else part, row, pos=start, hint="row")
        result = insert(build, row, result, *position)
    return result
