"""Affine expressions as arith ops. Those round towards zero, so a negative dividend needs a correction."""

from collections.abc import Iterable, Sequence
from functools import reduce

from mlir_lens.ir import AffineMapAttr, Value
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol
from mlir_lens.passes.arithmetic import compare, index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Refusal


def modulo(
    build: Builder, dividend: Value, divisor: Value, overflow: str | None = None, zero: Value | None = None
) -> Value:
    remainder = build.like("arith.remsi", dividend, divisor, hint="rem")
    is_negative = compare(build, "slt", remainder, zero or index_constant(build, 0), hint="negative")
    wrapped = build.like("arith.addi", remainder, divisor, overflowFlags=overflow, hint="wrapped")
    return build.like("arith.select", is_negative, wrapped, remainder, hint="mod")


def _floor_quotient(build: Builder, dividend: Value, divisor: Value) -> Value:
    zero, minus_one = index_constant(build, 0), index_constant(build, -1)
    is_negative = compare(build, "slt", dividend, zero, hint="negative")
    mirrored = build.like("arith.subi", minus_one, dividend, hint="mirrored")
    magnitude = build.like("arith.select", is_negative, mirrored, dividend, hint="dividend")
    quotient = build.like("arith.divsi", magnitude, divisor, hint="quotient")
    restored = build.like("arith.subi", minus_one, quotient, hint="restored")
    return build.like("arith.select", is_negative, restored, quotient, hint="floor")


def _ceiling_quotient(build: Builder, dividend: Value, divisor: Value) -> Value:
    zero, one = index_constant(build, 0), index_constant(build, 1)
    is_not_positive = compare(build, "sle", dividend, zero, hint="nonpositive")
    mirrored = build.like("arith.subi", zero, dividend, hint="mirrored")
    lessened = build.like("arith.subi", dividend, one, hint="lessened")
    magnitude = build.like("arith.select", is_not_positive, mirrored, lessened, hint="dividend")
    quotient = build.like("arith.divsi", magnitude, divisor, hint="quotient")
    restored = build.like("arith.subi", zero, quotient, hint="restored")
    rounded = build.like("arith.addi", quotient, one, hint="rounded")
    return build.like("arith.select", is_not_positive, restored, rounded, hint="ceil")


_DIVISIONS = {"mod": modulo, "floordiv": _floor_quotient, "ceildiv": _ceiling_quotient}


def expand(build: Builder, expr: Expr, dims: Sequence[Value], symbols: Sequence[Value]) -> Value:
    match expr:
        case Dim(position):
            return dims[position]
        case Symbol(position):
            return symbols[position]
        case Constant(number):
            return index_constant(build, number)
        case Binary(operator, _, Constant(divisor)) if operator in _DIVISIONS and divisor <= 0:
            raise Refusal(f"the divisor of '{operator}' must be positive, and is {divisor}")
    assert isinstance(expr, Binary)
    left, right = expand(build, expr.left, dims, symbols), expand(build, expr.right, dims, symbols)
    if expr.operator == "+":
        return build.like("arith.addi", left, right, hint="sum")
    if expr.operator == "*":
        return build.like("arith.muli", left, right, overflowFlags="nsw", hint="scaled")
    return _DIVISIONS[expr.operator](build, left, right)


def expand_map(build: Builder, map: AffineMapAttr, operands: Sequence[Value]) -> list[Value]:
    return [expand(build, result, operands[: map.dims], operands[map.dims :]) for result in map.results]


def combine(build: Builder, name: str, values: Iterable[Value], *, hint: str, overflow: str | None = None) -> Value:
    """From the left, with the binary op of that name."""
    return reduce(lambda total, value: build.like(name, total, value, hint=hint, overflowFlags=overflow), values)
