"""Pairs of arith ops that one op can do."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import RELATIONS, signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import compare, constant
from mlir_lens.passes.flags import flags_of
from mlir_lens.passes.folds.constants import (
    attribute_of,
    float_splat_of,
    float_type_of,
    is_splat,
    made_by,
    maker,
    splat_of,
    width_of,
)
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("arith")

_EXTENSIONS = ("arith.extsi", "arith.extui")
_OPPOSITE_RELATIONS = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


class _Shifted(NamedTuple):
    """`sign * value + offset`"""

    sign: int
    value: Value
    offset: int


def _shifted(op: Operation, read: Callable[[int, int], int] = signed) -> _Shifted:
    left, right = op.operands
    sign, width = 1 if op.name == "arith.addi" else -1, width_of(op.result.type)
    if isinstance(number := attribute_of(right), ir.IntegerAttr):
        return _Shifted(1, left, sign * read(number.value, width))
    if isinstance(number := attribute_of(left), ir.IntegerAttr):
        return _Shifted(sign, right, read(number.value, width))
    raise Refusal


def _shared_flags(op: Operation, inner: Operation, combine: Callable[[Callable[[int, int], int]], int]) -> str:
    """The promises of no overflow that both ops make, and that hold for the constant which `combine` gives."""
    width, shared = width_of(op.result.type), flags_of(op, "overflowFlags") & flags_of(inner, "overflowFlags")
    readings = (("nsw", signed), ("nuw", unsigned))
    return (
        ", ".join(flag for flag, read in readings if flag in shared and read(combine(read), width) == combine(read))
        or "none"
    )


@dialect.implements(patterns, "arith.addi", "arith.subi")
def two_constant_terms(op: Operation, build: Rewriter) -> Value:
    outer = _shifted(op)
    inner = _shifted(inner_op := maker(outer.value, "arith.addi", "arith.subi"))
    is_negated = outer.sign * inner.sign < 0
    subtracts = not is_negated and op.name == inner_op.name == "arith.subi" and outer.sign > 0

    def number(read: Callable[[int, int], int]) -> int:
        offset = outer.sign * _shifted(inner_op, read).offset + _shifted(op, read).offset
        return -offset if subtracts else offset

    operands = inner.value, constant(build, op.result.type, number(signed))
    name = "arith.subi" if is_negated or subtracts else "arith.addi"
    return build.like(name, *operands[:: -1 if is_negated else 1], overflowFlags=_shared_flags(op, inner_op, number))


@dialect.implements(patterns, "arith.muli")
def two_constant_factors(op: Operation, build: Rewriter) -> Value:
    inner, type = maker(op.operands[0], op.name), op.result.type
    one, other = splat_of(op.operands[1]), splat_of(inner.operands[1])
    if one is None or other is None or isinstance(type, ir.ShapedType):
        raise Refusal
    flags = _shared_flags(op, inner, lambda read: read(one, width_of(type)) * read(other, width_of(type)))
    return build.like(op.name, inner.operands[0], constant(build, type, one * other), overflowFlags=flags)


@dialect.implements(patterns, "arith.addi")
def sum_with_a_negation(op: Operation, build: Rewriter) -> Value:
    for kept, negated in (op.operands, op.operands[::-1]):
        if (product := made_by(negated, "arith.muli")) and is_splat(product.operands[1], -1):
            return build.like("arith.subi", kept, product.operands[0])
    raise Refusal


@dialect.implements(patterns, "arith.subi")
def difference_less_its_minuend(op: Operation, build: Rewriter) -> Value:
    inner = maker(op.operands[0], op.name)
    minuend, subtrahend = inner.operands
    if minuend is not op.operands[1]:
        raise Refusal
    flags = _shared_flags(op, inner, lambda read: 0)
    return build.like(op.name, constant(build, op.result.type, 0), subtrahend, overflowFlags=flags)


@dialect.implements(patterns, "arith.addui_extended", "arith.mulsi_extended", "arith.mului_extended")
def unused_high_part(op: Operation, build: Rewriter) -> list[Value]:
    if op.results[1].is_used:
        raise Refusal
    return [build.like("arith.addi" if "add" in op.name else "arith.muli", *op.operands)] * 2


@dialect.implements(patterns, "arith.mulf", "arith.divf")
def two_negations(op: Operation, build: Rewriter) -> Kept:
    return updated(op, [maker(operand, "arith.negf").operands[0] for operand in op.operands])


def opposite_predicate(predicate: str) -> str:
    return predicate[:-2] + _OPPOSITE_RELATIONS[predicate[-2:]]


@dialect.implements(patterns, "arith.xori")
def negated_comparison(op: Operation, build: Rewriter) -> Value:
    test = maker(op.operands[0], "arith.cmpi")
    if not is_splat(op.operands[1], 1):
        raise Refusal
    opposite = opposite_predicate(test.enum("predicate") or "")
    return build.value(test.name, op.result.type, *test.operands, predicate=opposite)


def _equally_extended(op: Operation) -> tuple[str, Value, Value]:
    left = maker(op.operands[0], *_EXTENSIONS)
    right = maker(op.operands[1], left.name)
    if left.operand_types != right.operand_types:
        raise Refusal
    return left.name, left.operands[0], right.operands[0]


@dialect.implements(patterns, "arith.andi", "arith.ori", "arith.xori")
def logic_on_extensions(op: Operation, build: Rewriter) -> Value:
    extension, *narrow = _equally_extended(op)
    return build.value(extension, op.result.type, build.like(op.name, *narrow))


@dialect.implements(patterns, "arith.cmpi")
def equality_of_extensions(op: Operation, build: Rewriter) -> Kept:
    if op.enum("predicate") not in ("eq", "ne"):
        raise Refusal
    return updated(op, _equally_extended(op)[1:])


@dialect.implements(patterns, "arith.select")
def choice_on_a_negation(op: Operation, build: Rewriter) -> Kept:
    condition, if_true, if_false = op.operands
    plain, mask = maker(condition, "arith.xori").operands
    if not is_splat(mask, 1):
        raise Refusal
    return updated(op, (plain, if_false, if_true))


@dialect.implements(patterns, "arith.select")
def same_choice_twice(op: Operation, build: Rewriter) -> Kept:
    operands = list(op.operands)
    for side in (1, 2):
        if (inner := made_by(operands[side], op.name)) and inner.operands[0] is operands[0]:
            operands[side] = inner.operands[side]
            return updated(op, operands)
    raise Refusal


@dialect.implements(patterns, "arith.select")
def choice_between_one_and_zero(op: Operation, build: Rewriter) -> Value:
    condition, if_true, if_false = op.operands
    if not isinstance(type := op.result.type, ir.IntegerType) or type.sign:
        raise Refusal
    if is_splat(if_true, 0) and is_splat(if_false, 1):
        condition = build.like("arith.xori", condition, constant(build, ir.I1, 1))
    elif not (is_splat(if_true, 1) and is_splat(if_false, 0)):
        raise Refusal
    return condition if type is ir.I1 else build.value("arith.extui", type, condition)


@dialect.implements(patterns, "arith.index_cast", "arith.index_castui")
def cast_there_and_back(op: Operation, build: Rewriter) -> Value:
    """Not by way of a narrower type, which loses bits."""
    between = op.operands[0]
    source = maker(between, op.name).operands[0]
    if source.type is not op.result.type or isinstance(source.type, ir.MemRefType):
        raise Refusal
    if width_of(between.type) < width_of(source.type):
        raise Refusal
    return source


@dialect.implements(patterns, "arith.index_cast", "arith.index_castui", "arith.bitcast")
def cast_of_a_needless_cast(op: Operation, build: Rewriter) -> Kept:
    needless = {"arith.index_cast": "arith.extsi", "arith.index_castui": "arith.extui"}.get(op.name, op.name)
    return updated(op, maker(op.operands[0], needless).operands)


@dialect.implements(patterns, "arith.extsi")
def sign_extension_of_a_zero_extension(op: Operation, build: Rewriter) -> Value:
    return build.value("arith.extui", op.result.type, *maker(op.operands[0], "arith.extui").operands)


@dialect.implements(patterns, "arith.trunci")
def partly_undone_extension(op: Operation, build: Rewriter) -> Value:
    extension = maker(op.operands[0], *_EXTENSIONS)
    if width_of(extension.operands[0].type) >= width_of(op.result.type):
        raise Refusal
    return build.value(extension.name, op.result.type, *extension.operands)


@dialect.implements(patterns, "arith.trunci")
def truncated_high_part(op: Operation, build: Rewriter) -> Value:
    """The bits that the shift fills in are cut off."""
    shift = maker(op.operands[0], "arith.shrsi")
    type, distance = shift.result.type, width_of(shift.result.type) - width_of(op.result.type)
    if splat_of(shift.operands[1]) != distance:
        raise Refusal
    operands = shift.operands[0], constant(build, type, distance)
    logical = build.op("arith.shrui", operands, [type], attributes=shift.attributes)
    return build.value(op.name, op.result.type, logical.result)


@dialect.implements(patterns, "arith.mulsi_extended")
def wide_product_with_one(op: Operation, build: Rewriter) -> list[Value]:
    value, factor = op.operands
    if not is_splat(factor, 1) or width_of(value.type) == 1:
        raise Refusal
    is_negative = compare(build, "slt", value, constant(build, value.type, 0))
    return [value, build.value("arith.extsi", value.type, is_negative)]


def _precision(value: Value) -> int:
    return float_type_of(value).format.fraction_bits + 1


@dialect.implements(patterns, "arith.truncf")
def truncated_integer(op: Operation, build: Rewriter) -> Value:
    """Where the first conversion is exact, since rounding twice may give another number."""
    conversion = maker(op.operands[0], "arith.sitofp", "arith.uitofp")
    if "roundingmode" in op.attributes or width_of(conversion.operands[0].type) > _precision(conversion.result):
        raise Refusal
    return build.value(conversion.name, op.result.type, *conversion.operands)


@dialect.implements(patterns, "arith.cmpf")
def comparison_of_a_converted_integer(op: Operation, build: Rewriter) -> Value:
    conversion, limit = maker(op.operands[0], "arith.sitofp", "arith.uitofp"), float_splat_of(op.operands[1])
    integer, relation = conversion.operands[0], (op.enum("predicate") or "")[1:]
    if op.result.type is not ir.I1 or limit is None or math.isnan(limit) or relation not in _OPPOSITE_RELATIONS:
        raise Refusal
    is_signed, width = conversion.name == "arith.sitofp", width_of(integer.type)
    bits, precision = width - is_signed, _precision(conversion.result)
    may_overflow = float_type_of(conversion.result).format.bias < bits
    if may_overflow if math.isinf(limit) else width > precision and precision < math.frexp(limit)[1] <= bits + 1:
        raise Refusal  # the conversion may round to the other side of the limit
    least, is_whole = -(is_signed << bits), math.isfinite(limit) and limit == int(limit)
    if not least <= limit <= (1 << bits) - 1 or (relation in ("eq", "ne") and not is_whole):
        return constant(build, ir.I1, RELATIONS[relation](least, limit))
    if not is_whole:
        relation = relation[0] + ("e" if (relation[0] == "l") == (limit > 0) else "t")
    sign = "" if relation in ("eq", "ne") else "s" if is_signed else "u"
    return compare(build, sign + relation, integer, constant(build, integer.type, int(limit)))
