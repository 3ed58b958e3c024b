"""Two reshapes of a memref or a tensor that one can do."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, pairwise

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import Reassociation, collapsed_shape, merged_size, reassociation_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import has_identity_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, ShapedType, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import Index, statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to


def output_shape(expansion: Operation) -> list[Index]:
    return mixed(expansion.integers("static_output_shape"), expansion.operand_group("output_shape"))


def _reshape(
    op: Operation, build: Rewriter, source: Value, groups: Reassociation, sizes: Sequence[Index] = ()
) -> Value:
    """Of `source` to the type of `op`. `sizes` are for an expansion."""
    before, after = source.typed(ShapedType), op.result.typed(ShapedType)
    if before.rank == after.rank:
        return cast_to(build, source, after)
    narrow, wide = sorted((before.shape, after.shape), key=len)
    if collapsed_shape(wide, groups) != narrow:
        raise Refusal
    attribute = ir.ArrayAttr(tuple(ir.ArrayAttr(tuple(map(ir.IntegerAttr, group))) for group in groups))
    if before.rank > after.rank:
        return build.value(f"{op.kind.dialect}.collapse_shape", after, source, reassociation=attribute)
    return build.value(
        f"{op.kind.dialect}.expand_shape",
        after,
        source,
        *values_among(sizes),
        reassociation=attribute,
        static_output_shape=statics_of(sizes),
    )


def _earlier(op: Operation, kind: str) -> Operation:
    earlier = maker(op.operands[0], f"{op.kind.dialect}.{kind}_shape")
    for value in (earlier.operands[0], earlier.result, op.result):
        if isinstance(value.type, MemRefType) and not has_identity_layout(value.type):
            raise Refusal
    return earlier


def collapsed_twice(op: Operation, build: Rewriter) -> Value:
    earlier = _earlier(op, "collapse")
    inner = reassociation_of(earlier)
    return _reshape(
        op, build, earlier.operands[0], [[at for each in group for at in inner[each]] for group in reassociation_of(op)]
    )


def expanded_twice(op: Operation, build: Rewriter) -> Value:
    earlier, inner = _earlier(op, "expand"), reassociation_of(op)
    groups = [[at for each in group for at in inner[each]] for group in reassociation_of(earlier)]
    return _reshape(op, build, earlier.operands[0], groups, output_shape(op))


def _product(build: Rewriter, sizes: Sequence[Index]) -> Index:
    number, values = math.prod(size for size in sizes if isinstance(size, int)), values_among(sizes)
    if not values:
        return number
    total = reduce(lambda left, right: build.like("arith.muli", left, right), values)
    return total if number == 1 else build.like("arith.muli", total, index_constant(build, number))


def collapsed_expansion(op: Operation, build: Rewriter) -> Value:
    earlier = _earlier(op, "expand")
    source = earlier.operands[0]
    expands = source.typed(ShapedType).rank <= op.result.typed(ShapedType).rank
    coarse, fine = map(reassociation_of, (earlier, op) if expands else (op, earlier))
    ends = [group[-1] for group in fine]
    if source.type is op.result.type or any(group[-1] not in ends for group in coarse):
        raise Refusal
    groups = [[at for at, end in enumerate(ends) if end in group] for group in coarse]
    sizes = output_shape(earlier)
    merged = [_product(build, [sizes[at] for at in group]) for group in fine] if expands else ()
    return _reshape(op, build, source, groups, merged)


def _run_lengths(sizes: Sequence[int], targets: Sequence[int]) -> list[int]:
    """How many of the leading sizes multiply to each target."""
    lengths: list[int] = []
    for target in targets:
        rest = sizes[sum(lengths) :]
        length = next((count for count in range(1, len(rest) + 1) if merged_size(rest[:count]) == target), None)
        if length is None:
            raise Refusal
        lengths.append(length)
    return lengths


def _group_lengths(wide: Sequence[int], narrow: Sequence[int]) -> list[int]:
    """How many dimensions of one shape make each of another with as many elements."""
    if narrow.count(DYNAMIC) > 1:
        raise Refusal  # they may be split in another way
    free = narrow.index(DYNAMIC) if DYNAMIC in narrow else len(narrow) - 1
    before, after = _run_lengths(wide, narrow[:free]), _run_lengths(wide[::-1], narrow[:free:-1])[::-1]
    if (rest := len(wide) - sum(before) - sum(after)) < 1:
        raise Refusal
    return [*before, rest, *after]


def expanded_collapse(op: Operation, build: Rewriter) -> Value:
    earlier = _earlier(op, "collapse")
    source = earlier.operands[0]
    sides = [
        (source.typed(ShapedType).shape, reassociation_of(earlier)),
        (op.result.typed(ShapedType).shape, reassociation_of(op)),
    ]
    (narrow, coarse), (wide, fine) = sorted(sides, key=lambda side: len(side[0]))
    if len(narrow) == len(wide):
        raise Refusal
    lengths = _group_lengths(wide, narrow) if narrow and not fine else []
    for few, many in zip(coarse, fine, strict=True):
        lengths += _group_lengths([wide[at] for at in many], [narrow[at] for at in few])
    groups = [range(start, end) for start, end in pairwise(accumulate(lengths, initial=0))]
    return _reshape(op, build, source, groups, output_shape(op))


def add_reshape_patterns(dialect: Dialect, name: str) -> None:
    for pattern in (collapsed_twice, collapsed_expansion):
        dialect.implements(patterns, f"{name}.collapse_shape")(pattern)
    for pattern in (expanded_twice, expanded_collapse):
        dialect.implements(patterns, f"{name}.expand_shape")(pattern)
