"""Contractions are unrolled, one loop at a time, into dot products."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.vector.types import indexing_maps, loop_positions, reduced_type
from mlir_lens.ir import Block, Operation, Region, Type, Value, VectorType
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    extract,
    filled,
    insert,
    leading_size,
    masked_op,
    require_unmasked,
    transposed,
    zeros,
)
from mlir_lens.passes.folds.vector.parts import positions_in, shape_of
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


class _Indexed(NamedTuple):
    """A value, and the loop that runs along each of its dimensions."""

    value: Value
    loops: tuple[int, ...]

    def at(self, build: Rewriter, loop: int, position: int) -> "_Indexed":
        if loop not in self.loops:
            return self
        part = _take(build, self.value, self.loops.index(loop), position)
        return _Indexed(part, tuple(other for other in self.loops if other != loop))


def _take(build: Rewriter, vector: Value, dimension: int, position: int) -> Value:
    if not dimension:
        return extract(build, vector, position)
    result = zeros(build, reduced_type(vector.typed(VectorType), [dimension]))
    return filled(build, result, lambda at: _take(build, extract(build, vector, at), dimension - 1, position))


def _put(build: Rewriter, part: Value, vector: Value, dimension: int, position: int) -> Value:
    if not dimension:
        return insert(build, part, vector, position)
    for at in range(leading_size(vector.type)):
        old = extract(build, vector, at)
        vector = insert(build, _put(build, extract(build, part, at), old, dimension - 1, position), vector, at)
    return vector


def _sum(build: Rewriter, vector: Value, start: Sequence[Value], mask: Value | None) -> Value:
    """The mask is made first, since a conversion lowers ops in that order, and must see it around its reduction."""
    type = ir.element_of(vector.type)
    if not mask:
        return build.op("vector.reduction", [vector, *start], [type], kind="add").result
    body = Block()
    masked = build.op("vector.mask", [mask], [type], regions=[Region([body])])
    with build.excursion():
        build.move_to_end(body)
        build.op("vector.yield", [_sum(build, vector, start, None)])
    return masked.result


@dataclass(frozen=True)
class _Contraction:
    build: Rewriter
    left: _Indexed
    right: _Indexed
    sum: _Indexed
    mask: _Indexed | None

    def lowered(self) -> Value:
        left, right, kept = self.left.loops, self.right.loops, self.sum.loops
        shared = [loop for loop in left if loop in right]
        batch = [loop for loop in shared if loop in kept]
        loops = sorted({*left, *right})
        ranks = len(left), len(right)
        has_matrices = ranks in ((2, 1), (1, 2)) or (ranks == (2, 2) and loops[0] in left)
        if has_matrices and not self.mask and shared == loops[-1:] and sorted(kept) == loops[:-1]:
            return self._dot_products(shared[0])
        if parallel := batch or [loop for loop in (*left, *right) if loop not in shared]:
            return self._unroll_parallel(parallel[0])
        if len(left) == 1:
            product = combined(self.build, "mul", self.left.value, self.right.value)
            return _sum(self.build, product, [self.sum.value], self.mask.value if self.mask else None)
        total = self.sum
        for position in range(self._size(loops[0])):
            total = _Indexed(replace(self._at(loops[0], position), sum=total).lowered(), ())
        return total.value

    def _size(self, loop: int) -> int:
        side = self.left if loop in self.left.loops else self.right
        return leading_size(side.value.type, side.loops.index(loop))

    def _at(self, loop: int, position: int) -> "_Contraction":
        left, right, sum = (each.at(self.build, loop, position) for each in (self.left, self.right, self.sum))
        return _Contraction(self.build, left, right, sum, self.mask and self.mask.at(self.build, loop, position))

    def _unroll_parallel(self, loop: int) -> Value:
        if loop not in self.sum.loops:
            if self._size(loop) != 1:
                raise Refusal("it sums over a dimension that only one of its factors has")
            return self._at(loop, 0).lowered()
        result, dimension = zeros(self.build, self.sum.value.type), self.sum.loops.index(loop)
        for position in range(self._size(loop)):
            result = _put(self.build, self._at(loop, position).lowered(), result, dimension, position)
        return result

    def _dot_products(self, summed: int) -> Value:
        build, kept = self.build, self.sum.loops
        sides = (self.left, self.right) if kept[0] in self.left.loops else (self.right, self.left)
        matrices = [side.value if side.loops[-1] == summed else transposed(build, side.value, [1, 0]) for side in sides]

        @cache
        def row(side: int, at: int) -> Value:
            return extract(build, matrices[side], at) if len(sides[side].loops) == 2 else matrices[side]

        counts = [leading_size(matrix.type) if len(shape_of(matrix)) == 2 else 1 for matrix in matrices]
        result = zeros(build, self.sum.value.type)
        for position in positions_in(counts):
            product = combined(build, "mul", row(0, position[0]), row(1, position[1]))
            result = insert(build, _sum(build, product, [], None), result, *position[: len(kept)])
        return combined(build, "add", result, self.sum.value)


def _widened(build: Rewriter, factor: Value, element: Type) -> Value:
    """mlir-opt leaves a contraction of mixed precision as it is."""
    narrow = ir.element_of(factor.type)
    if narrow is element:
        return factor
    can_widen = type(narrow) is type(element) and ir.bit_width(narrow) < ir.bit_width(element)
    if not (build.policy.is_last_pass and can_widen):
        raise Refusal(f"it adds products of {narrow!r} to a sum of {element!r}")
    extension = "arith.extf" if isinstance(element, ir.FloatType) else "arith.extsi"
    return build.value(extension, ir.same_shape_as(factor.type, element), factor, hint="wide")


def _contract(op: Operation, build: Rewriter, mask: Value | None) -> Value:
    if (kind := op.enum("kind") or "add") != "add":
        raise Refusal(f"only a contraction that adds can be unrolled, not one of the kind '{kind}'")
    *factors, sum = op.operands
    values = [*(_widened(build, factor, ir.element_of(sum.type)) for factor in factors), sum]
    left, right, total = map(_Indexed, values, (tuple(loop_positions(each)) for each in indexing_maps(op)))
    bits = _Indexed(mask, tuple(range(len(shape_of(mask))))) if mask else None
    return _Contraction(build, left, right, total, bits).lowered()


@patterns.lowers("vector.contract")
def contraction(op: Operation, build: Rewriter) -> Value:
    require_unmasked(op)
    return _contract(op, build, None)


@patterns.lowers("vector.mask")
def masked_contraction(op: Operation, build: Rewriter) -> Value:
    return _contract(masked_op(op, "vector.contract"), build, op.operand("mask"))
