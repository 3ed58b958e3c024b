"""Masks whose bounds are known, and ops that only rearrange a mask."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import DYNAMIC, Operation, Type, Value, VectorType
from mlir_lens.passes.arithmetic import constant, index_constant
from mlir_lens.passes.folds.constants import made_by, maker, splat_of
from mlir_lens.passes.folds.memref import Index, are_all, statics_of, values_among
from mlir_lens.passes.folds.vector.memory import uniform_value
from mlir_lens.passes.folds.vector.parts import listed
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("vector")

_MASKS = ("vector.create_mask", "vector.constant_mask")


def _bounds(mask: Operation) -> list[Index]:
    return list(mask.operands or mask.integers("mask_dim_sizes"))


def _mask(build: Rewriter, type: Type, bounds: Sequence[Index]) -> Value:
    """The bounds are all values, or all numbers."""
    if values := values_among(bounds):
        return build.value("vector.create_mask", type, *values)
    sizes = [
        min(max(bound, 0), extent.size)
        for bound, extent in zip(statics_of(bounds), extents(type) or [Extent(1)], strict=True)
    ]
    return build.value("vector.constant_mask", type, mask_dim_sizes=sizes if all(sizes) else [0] * len(sizes))


def _multiple_of_vscale(value: Value) -> int | None:
    if made_by(value, "vector.vscale"):
        return 1
    factors = product.operands if (product := made_by(value, "arith.muli")) else ()
    return splat_of(factors[1]) if factors and made_by(factors[0], "vector.vscale") else None


@dialect.implements(patterns, "vector.create_mask")
def mask_of_constant_size(op: Operation, build: Rewriter) -> Value:
    sizes = []
    for bound, extent in zip(op.operands, extents(op.result.type) or [Extent(1)], strict=True):
        if (size := splat_of(bound)) is None:
            if (size := _multiple_of_vscale(bound)) is None or size < extent.size:
                raise Refusal
        elif extent.is_scalable and size >= 0:
            raise Refusal
        sizes.append(size)
    return _mask(build, op.result.type, sizes)


@dialect.implements(patterns, "vector.extract")
def part_of_a_mask(op: Operation, build: Rewriter) -> Value:
    mask, type = maker(op.operands[0], "vector.create_mask"), op.result.type
    if not isinstance(type, VectorType) or not type.rank:
        raise Refusal
    position = op.integers("static_position")
    rows = list(zip(position, map(splat_of, mask.operands), extents(mask.result.type), strict=False))
    if uniform_value(mask.result) is False or any(bound is not None and at >= bound for at, bound, _ in rows):
        return constant(build, type, 0)
    for at, bound, extent in rows:
        if bound is None or (at == DYNAMIC and (extent.is_scalable or bound < extent.size)):
            raise Refusal
    return _mask(build, type, mask.operands[len(position) :])


@dialect.implements(patterns, "vector.extract_strided_slice")
def slice_of_a_mask(op: Operation, build: Rewriter) -> Value:
    bounds = _bounds(maker(op.operands[0], *_MASKS))
    for at, offset in enumerate(listed(op, "offsets")):
        bound = bounds[at]
        bounds[at] = (
            bound - offset if isinstance(bound, int) else build.like("arith.subi", bound, index_constant(build, offset))
        )
    return _mask(build, op.result.type, bounds)


@dialect.implements(patterns, "vector.transpose")
def transposed_mask(op: Operation, build: Rewriter) -> Value:
    bounds = _bounds(maker(op.operands[0], *_MASKS))
    return _mask(build, op.result.type, [bounds[at] for at in op.integers("permutation")] or bounds)


@dialect.implements(patterns, "vector.shape_cast")
def mask_without_trailing_ones(op: Operation, build: Rewriter) -> Value:
    bounds, before, after = (
        _bounds(maker(op.operands[0], *_MASKS)),
        extents(op.operands[0].type),
        extents(op.result.type),
    )
    if not after or (after[-1] == Extent(1) and len(after) > 1) or before[: len(after)] != after:
        raise Refusal
    if not are_all(bounds[len(after) :], 1):
        raise Refusal
    return _mask(build, op.result.type, bounds[: len(after)])


@dialect.implements(patterns, "vector.mask")
def mask_around_nothing(op: Operation, build: Rewriter) -> Value:
    body, otherwise = op.regions[0].entry, op.optional_operand("passthru")
    if body.first is not body.last or otherwise is None:
        raise Refusal
    return build.like("arith.select", op.operands[0], *body.terminator.operands, otherwise)


@dialect.implements(patterns, "vector.step")
def comparison_beyond_the_steps(op: Operation, build: Rewriter) -> Kept:
    type = op.result.typed(VectorType)
    for user in () if type.scalable else op.result.raw_users:
        if user.name != "arith.cmpi" or user.is_opaque or (limit := splat_of(user.operands[1])) is None:
            continue
        predicate = user.enum("predicate") or ""
        if not predicate.startswith("s") and limit >= type.element_count - (predicate in ("ule", "ugt")):
            build.move_before(user)
            build.replace(user, [constant(build, user.result.type, predicate in ("ult", "ule", "ne"))])
            return Kept.CHANGED
    raise Refusal
