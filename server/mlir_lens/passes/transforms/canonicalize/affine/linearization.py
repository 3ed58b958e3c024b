"""`affine.linearize_index` and `affine.delinearize_index`: bases of 1, and pairs that undo each other."""

import math
from collections.abc import Sequence
from itertools import takewhile

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Constant, Symbol
from mlir_lens.ir.dominance import dominates
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.folds.constants import is_splat, made_by, maker
from mlir_lens.passes.folds.memref import Index, statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("affine")

_JOIN, _SPLIT = "affine.linearize_index", "affine.delinearize_index"

Basis = Sequence[Index | None]
"""A size for each index. The first may be missing."""


def _parts(op: Operation) -> Sequence[Value]:
    return op.operand_group("multi_index") if op.name == _JOIN else op.results


def _basis(op: Operation) -> list[Index | None]:
    sizes = mixed(op.integers("static_basis"), op.operand_group("dynamic_basis"))
    return [*[None] * (len(_parts(op)) - len(sizes)), *sizes]


def _stated(basis: Basis) -> list[Index]:
    return [size for size in basis if size is not None]


def _split(build: Rewriter, index: Value, basis: Basis) -> Sequence[Value]:
    if len(basis) <= 1:
        return [index] * len(basis)
    sizes = _stated(basis)
    return build.op(
        _SPLIT, [index, *values_among(sizes)], [ir.INDEX] * len(basis), static_basis=statics_of(sizes)
    ).results


def _join(build: Rewriter, model: Operation, indices: Sequence[Value], basis: Basis) -> Value:
    if len(indices) <= 1:
        return indices[0] if indices else index_constant(build, 0)
    sizes = _stated(basis)
    operands = {"multi_index": indices, "dynamic_basis": values_among(sizes)}
    return build.op(
        _JOIN, operands, [ir.INDEX], attributes={**model.attributes, "static_basis": statics_of(sizes)}
    ).result


def _disjoint_join(split: Operation) -> Operation:
    if "disjoint" not in (join := maker(split.operands[0], _JOIN)).attributes:
        raise Refusal
    return join


@dialect.implements(patterns, _SPLIT)
def split_of_a_join(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The last indices come back as they were, as far as the sizes agree."""
    join = _disjoint_join(op)
    joined, split, indices = _basis(join), _basis(op), _parts(join)
    count = len(
        list(
            takewhile(
                lambda pair: pair[0] is not None and pair[0] == pair[1], zip(joined[::-1], split[::-1], strict=False)
            )
        )
    )
    if not count:
        raise Refusal
    rest = _join(build, join, indices[:-count], joined[:-count])
    return [*_split(build, rest, split[:-count]), *indices[-count:]]


@dialect.implements(patterns, _SPLIT)
def split_by_one(op: Operation, build: Rewriter) -> Sequence[Value]:
    if 1 not in (basis := _basis(op)):
        raise Refusal
    zero = index_constant(build, 0)
    others = iter(_split(build, op.operands[0], [size for size in basis if size != 1]))
    return [zero if size == 1 else next(others) for size in basis]


@dialect.implements(patterns, _SPLIT)
def split_of_the_last_joined_index(op: Operation, build: Rewriter) -> Sequence[Value]:
    join = _disjoint_join(op)
    joined, split, indices = _basis(join), _basis(op), _parts(join)
    for count in range(2, len(split) + 1):
        sizes = [size for size in split[-count:] if isinstance(size, int)]
        if len(sizes) == count and math.prod(sizes) == joined[-1]:
            rest = _join(build, join, indices[:-1], joined[:-1])
            return [*_split(build, rest, split[:-count]), *_split(build, indices[-1], sizes)]
    raise Refusal


def _run_length(op: Operation, start: int, split: Operation) -> int:
    """How many indices from `start` on are neighbouring results of `split`, with the same sizes."""
    indices, joined, first = _parts(op)[start:], _basis(op)[start:], _parts(op)[start].index
    basis = _basis(split)[first:]
    is_bounded = not first and (not start or ("disjoint" in op.attributes and basis[0] is None))
    if joined[0] != basis[0] and not is_bounded:
        return 0
    pairs = zip(zip(indices, joined, strict=True), zip(split.results[first:], basis, strict=True), strict=False)
    return 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], list(pairs)[1:])))


def _product(build: Rewriter, basis: Basis) -> Index | None:
    if None in basis:
        return None
    values, number = values_among(_stated(basis)), math.prod(size for size in basis if isinstance(size, int))
    expr = math.prod(map(Symbol, range(len(values))), start=Constant(1)) * number
    return (
        build.value("affine.apply", ir.INDEX, *values, map=AffineMapAttr(0, len(values), (expr,))) if values else number
    )


def _merge_results(build: Rewriter, split: Operation, first: int, sizes: Basis) -> tuple[Value, Index | None]:
    """The index that some results of `split` make together, and its size. Their other users get them from it."""
    build.move_before(split)
    size, basis, end = _product(build, sizes), _basis(split), first + len(sizes)
    if len(sizes) == len(basis):
        return split.operands[0], size
    coarse = _split(build, split.operands[0], [*basis[:first], size, *basis[end:]])
    build.replace(split, [*coarse[:first], *_split(build, coarse[first], sizes), *coarse[first + 1 :]])
    return coarse[first], size


@dialect.implements(patterns, _JOIN)
def join_of_a_split(op: Operation, build: Rewriter) -> Value:
    runs: dict[Operation, tuple[int, int]] = {}
    basis = _basis(op)
    for at, index in enumerate(_parts(op)):
        split = made_by(index, _SPLIT)
        if not split or split in runs or (length := _run_length(op, at, split)) < 2:
            continue
        if all(dominates(size, split) for size in values_among(_stated(basis[at : at + length]))):
            runs[split] = at, length
    if not runs:
        raise Refusal
    merged = [
        _merge_results(build, split, _parts(op)[at].index, basis[at : at + length])
        for split, (at, length) in runs.items()
    ]
    indices = list(_parts(op))
    for (at, length), (index, size) in reversed(list(zip(runs.values(), merged, strict=True))):
        indices[at : at + length], basis[at : at + length] = [index], [size]
    build.move_before(op)
    return _join(build, op, indices, basis)


@dialect.implements(patterns, _JOIN)
def join_with_zeros(op: Operation, build: Rewriter) -> Value:
    """A leading zero goes, and so does an index that can only be zero."""
    pairs = list(zip(_parts(op), _basis(op), strict=True))
    kept = [
        (index, size) for index, size in pairs if size != 1 or not ("disjoint" in op.attributes or is_splat(index, 0))
    ]
    if is_splat(pairs[0][0], 0):
        kept = pairs[1:]
    if len(kept) == len(pairs):
        raise Refusal
    return _join(build, op, [index for index, _ in kept], [size for _, size in kept])
