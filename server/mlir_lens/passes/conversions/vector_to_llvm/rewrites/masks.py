"""Masks become constants and comparisons, and accesses under a uniform mask become plain ones."""

from mlir_lens import ir
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import compare, constant, index_constant
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    broadcast,
    filled,
    insert,
    leading_size,
    require_unmasked,
    row_type,
    zeros,
)
from mlir_lens.passes.conversions.vector_to_llvm.options import Options
from mlir_lens.passes.folds.constants import made_by, splat_of
from mlir_lens.passes.folds.vector.memory import uniform_value
from mlir_lens.passes.patterns import Patterns, Refusal, Replacement
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()
shortcuts = Patterns[Rewriter]()
"""They may drop an op, so they are not for the user's text."""


def _scale_factor(size: Value) -> int | None:
    """Where it is a constant multiple of `vector.vscale`."""
    if made_by(size, "vector.vscale"):
        return 1
    product = made_by(size, "arith.muli")
    for scale, factor in (product.operands, product.operands[::-1]) if product else ():
        if made_by(scale, "vector.vscale"):
            return splat_of(factor)
    return None


@patterns.lowers("vector.create_mask")
def known_sizes(op: Operation, build: Rewriter) -> Value:
    sizes = []
    for operand, (limit, is_scalable) in zip(op.operands, extents(op.result.type) or [Extent(1)], strict=True):
        size = splat_of(operand)
        if size is None:
            size = _scale_factor(operand)
            if size is None or size < limit:
                raise Refusal
        elif is_scalable and size > 0:
            raise Refusal
        sizes.append(max(0, min(size, limit)))
    return build.value("vector.constant_mask", op.result.type, mask_dim_sizes=sizes if all(sizes) else [0] * len(sizes))


@patterns.lowers("vector.create_mask")
def rows_of_a_mask(op: Operation, build: Rewriter) -> Value:
    type = op.result.typed(VectorType)
    if type.rank < 2:
        raise Refusal
    inside, outside = build.value(op.name, row_type(type), *op.operands[1:], hint="row"), zeros(build, row_type(type))

    def row(at: int) -> Value:
        is_inside = compare(build, "slt", index_constant(build, at), op.operands[0], hint="inside")
        return build.like("arith.select", is_inside, inside, outside, hint="row")

    return filled(build, zeros(build, type), row)


@patterns.lowers("vector.constant_mask")
def constant_mask(op: Operation, build: Rewriter) -> Value:
    type, (count, *rest) = op.result.typed(VectorType), op.integers("mask_dim_sizes")
    if not rest:
        return constant(build, type, *(at < count for at in range(type.element_count)), hint="mask")
    leading_size(type)
    row, result = build.value(op.name, row_type(type), mask_dim_sizes=rest, hint="row"), zeros(build, type)
    for at in range(count):
        result = insert(build, row, result, at)
    return result


def comparisons_for(options: Options) -> Patterns[Rewriter]:
    chosen = Patterns[Rewriter]()

    @chosen.lowers("vector.create_mask")
    def comparison(op: Operation, build: Rewriter) -> Value:
        type = op.result.typed(VectorType)
        if type.rank > 1 or type.scalable:
            raise Refusal
        lanes = constant(build, type.with_element(options.lane_type), *range(type.element_count), hint="lanes")
        bound = build.value("arith.index_cast", options.lane_type, op.operands[0], hint="bound")
        return build.value("arith.cmpi", type, broadcast(build, bound, lanes.type), lanes, predicate="sgt")

    return chosen


@patterns.lowers("arith.select")
def choice_of_one_bit(op: Operation, build: Rewriter) -> Value:
    condition, if_true, if_false = op.operands
    is_the_condition = condition.type is ir.I1 and (splat_of(if_true), splat_of(if_false)) in ((1, 0), (-1, 0))
    if op.result.type is not VectorType((1,), ir.I1) or not is_the_condition:
        raise Refusal
    return broadcast(build, condition, op.result.type)


@shortcuts.lowers("vector.maskedload", "vector.expandload", "vector.gather")
@shortcuts.lowers("vector.maskedstore", "vector.compressstore", "vector.scatter")
def uniformly_masked(op: Operation, build: Rewriter) -> Replacement:
    require_unmasked(op)
    is_set, is_load = uniform_value(op.operand("mask")), "pass_thru" in op.kind.operands.index
    if is_set is None or (is_set and op.name in ("vector.gather", "vector.scatter")):
        raise Refusal
    if not is_set:
        return op.operand("pass_thru") if is_load else op.operands[: len(op.results)]
    place = [op.operand("base"), *op.operand_group("indices")]
    if is_load:
        return build.op("vector.load", place, op.result_types)
    return build.op("vector.store", [op.operand("valueToStore"), *place])
