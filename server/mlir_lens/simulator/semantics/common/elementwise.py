"""Arithmetic, comparisons and casts, on numbers and on each element of vectors."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from mlir_lens.analysis.integer_operations import RELATIONS
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes, derived, merged, padded

Compute = Callable[..., Any]


def _inputs(op: Operation, operands: tuple[Lanes, ...], *, signed: bool) -> list[Array]:
    rank = max(each.data.ndim for each in operands)
    return [
        padded(numbers.widened(each.data, value.type, signed=signed), rank)
        for each, value in zip(operands, op.operands, strict=True)
    ]


def elementwise(
    compute: Compute,
    *,
    signed: bool = False,
    sized: bool = False,
    is_exact: bool = True,
    undefined: tuple[Compute, str] | None = None,
) -> Meaning:
    """With `sized`, the width follows the operands. `undefined` has a test, which takes the same, and the reason."""

    def meaning(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
        inputs: list[Any] = _inputs(op, operands, signed=signed)
        if sized:
            inputs.append(numbers.width_of(op.operands[0].type))
        if not is_exact:
            machine.rounds_freely(op)
        result = derived(numbers.fit(compute(*inputs), op.result.type), *operands)
        return result.undefined_where(undefined[0](*inputs), machine.cause(undefined[1])) if undefined else result

    return meaning


def restricted(meaning: Meaning, is_undefined: Compute, reason: str, *, signed: bool = False) -> Meaning:
    """The same, where a target defines it for fewer operands."""

    def restriction(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
        result: Lanes = meaning(op, machine, *operands)
        return result.undefined_where(is_undefined(*_inputs(op, operands, signed=signed)), machine.cause(reason))

    return restriction


def same(op: Operation, machine: Machine, value: Datum, *_: Datum) -> Datum:
    return value


def nothing(op: Operation, machine: Machine, *_: Datum) -> None:
    """A result, such as a token, holds None."""


def constant(op: Operation, machine: Machine) -> Datum:
    return values.constant(op.attributes["value"], op.result.type)


def poison(op: Operation, machine: Machine) -> Datum:
    return values.filled(op.result.type, machine.cause(f"it comes from this '{op.name}'"))


def select(op: Operation, machine: Machine, condition: Lanes, chosen: Datum, other: Datum) -> Datum:
    result = merged(condition.flags, chosen, other)
    if isinstance(result, Lanes):
        return derived(result.data, result, condition)
    machine.require_defined(condition, "selects by a value that is undefined")
    return result


def bitcast(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    return values.bitcast(value, op.operands[0].type, op.result.type)


def absorbing(compute: Compute, *, by_ones: bool) -> Meaning:
    """`x & 0` and `x | -1` do not depend on `x`, so they are defined whatever it is."""

    def meaning(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Lanes:
        result = derived(compute(left.data, right.data), left, right)
        if result.undefined is None:
            return result
        fixed = (1 << numbers.width_of(op.result.type)) - 1 if by_ones else 0
        decides = [(each.data == fixed) & (each.causes == 0) for each in (left, right)]
        return Lanes(result.data, result.undefined * ~(decides[0] | decides[1]))

    return meaning


def division(compute: Compute, *, signed: bool = False, may_overflow: bool = False) -> Meaning:
    def meaning(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Lanes:
        machine.forbid((right.data == 0) & (right.causes == 0), "divides by zero")
        dividend, divisor = _inputs(op, (left, right), signed=signed)
        if may_overflow:
            overflows = (dividend == -(1 << numbers.width_of(op.result.type) - 1)) & (divisor == -1)
            is_defined = (left.causes == 0) & (right.causes == 0)
            machine.forbid(overflows & is_defined, "divides the least integer by -1")
        return derived(numbers.fit(compute(dividend, divisor + (divisor == 0)), op.result.type), left, right)

    return meaning


def remainder(dividend: Array, divisor: Array) -> Any:
    """With the sign of the dividend."""
    floored = dividend % divisor
    return np.where((floored != 0) & ((dividend < 0) != (divisor < 0)), floored - divisor, floored)


def quotient(dividend: Array, divisor: Array) -> Any:
    """Rounded towards zero."""
    return dividend // divisor + (remainder(dividend, divisor) != dividend % divisor)


def ceiling_quotient(dividend: Array, divisor: Array) -> Any:
    return dividend // divisor + (dividend % divisor != 0)


def shift(compute: Compute, *, signed: bool = False) -> Meaning:
    return elementwise(
        lambda value, count, width: compute(
            value, np.where(count < width, count, 0).astype(value.dtype) * (count >= 0)
        ),
        signed=signed,
        sized=True,
        undefined=(lambda _, count, width: (count >= width) | (count < 0), "this shifts by the type's width or more"),
    )


def count_ones(value: Array, width: int) -> Array:
    return np.asarray(sum(_ONES[(value >> at & 255).astype(np.intp)] for at in range(0, width, 8)))


def bit_length(value: Array, width: int) -> Array:
    for step in range((width - 1).bit_length()):
        value = value | value >> (1 << step)
    return count_ones(value, width)


def trailing_zeros(value: Array, width: int) -> Array:
    return count_ones(numbers.wrap(~value & value - 1, width), width)


def to_integer(*, signed: bool) -> Meaning:
    def meaning(op: Operation, machine: Machine, value: Lanes) -> Lanes:
        whole, width = np.trunc(value.data.astype(np.float64)), numbers.width_of(op.result.type)
        low, high = (-(2.0 ** (width - 1)), 2.0 ** (width - 1)) if signed else (0, 2.0**width)
        fits = (whole >= low) & (whole < high)
        kept = np.where(fits, whole, 0)
        integers = np.frompyfunc(int, 1, 1)(kept) if width > 64 else kept.astype(np.int64 if signed else np.uint64)
        result = derived(numbers.wrap(np.asarray(integers), width), value)
        return result.undefined_where(~fits, machine.cause("this float does not fit the integer type"))

    return meaning


def wide_product(*, signed: bool) -> Callable[[Operation, Machine, Lanes, Lanes], list[Lanes]]:
    """The low half and the high one."""

    def meaning(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> list[Lanes]:
        width = numbers.width_of(op.operands[0].type)
        first, second = (
            each.astype(object) if width > 32 else each for each in _inputs(op, (left, right), signed=signed)
        )
        product = first * second
        return [derived(numbers.wrap(half, width), left, right) for half in (product, product >> width)]

    return meaning


def sum_and_carry(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> list[Lanes]:
    total = numbers.fit(left.data + right.data, op.operands[0].type)
    return [derived(total, left, right), derived((total < left.data).astype(np.uint64), left, right)]


def _is_unordered(left: Array, right: Array) -> Any:
    return np.isnan(left) | np.isnan(right)


def _ordered(relation: Compute) -> Meaning:
    return elementwise(lambda left, right: relation(left, right) & ~_is_unordered(left, right))


def _unordered(relation: Compute) -> Meaning:
    return elementwise(lambda left, right: relation(left, right) | _is_unordered(left, right))


def _by_sign_of_zero(pick: Compute, *, prefers_negative: bool) -> Compute:
    return lambda left, right: np.where(
        left == right, np.where(np.signbit(left) == prefers_negative, left, right), pick(left, right)
    )


_ONES = np.array([number.bit_count() for number in range(256)])
_INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
INTEGER_TESTS = {name: elementwise(RELATIONS[name[-2:]], signed=name[0] == "s") for name in _INTEGER_PREDICATES}
FLOAT_TESTS = {
    **{f"o{name}": _ordered(relation) for name, relation in RELATIONS.items()},
    **{f"u{name}": _unordered(relation) for name, relation in RELATIONS.items()},
    "ord": elementwise(lambda left, right: ~_is_unordered(left, right)),
    "uno": elementwise(_is_unordered),
    "false": elementwise(lambda left, _: np.zeros(left.shape, bool)),
    "true": elementwise(lambda left, _: np.ones(left.shape, bool)),
}


def comparison(tests: dict[str, Meaning], attribute: str = "predicate") -> Meaning:
    return lambda op, *rest: tests[op.enum(attribute).lstrip("_")](op, *rest)


COMBINERS: dict[str, Compute] = {
    "add": operator.add,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    **dict.fromkeys(("minsi", "minui"), np.minimum),
    **dict.fromkeys(("maxsi", "maxui"), np.maximum),
    "minnumf": _by_sign_of_zero(np.fmin, prefers_negative=True),
    "maxnumf": _by_sign_of_zero(np.fmax, prefers_negative=False),
    "minimumf": _by_sign_of_zero(np.minimum, prefers_negative=True),
    "maximumf": _by_sign_of_zero(np.maximum, prefers_negative=False),
    "assign": lambda _, new: new,
    "sub": operator.sub,
    "nand": lambda old, new: ~(old & new),
    "increment": lambda old, limit: np.where(old >= limit, 0, old + 1),
    "decrement": lambda old, limit: np.where((old == 0) | (old > limit), limit, old - 1),
}
"""The kinds of reductions, as the gpu dialect names them, and those that only atomics have."""


def combine(kind: str, type: Type, left: Lanes, right: Lanes) -> Lanes:
    first, second = (numbers.widened(each.data, type, signed=kind.endswith("si")) for each in (left, right))
    sources = (right,) if kind == "assign" else (left, right)
    return derived(numbers.fit(COMBINERS[kind](first, second), type), *sources)


def combining(kind: str) -> Meaning:
    return lambda op, _, left, right: combine(kind, op.result.type, left, right)


CONVERT, CONVERT_SIGNED = elementwise(lambda value: value), elementwise(lambda value: value, signed=True)
ABSOLUTE = elementwise(np.abs, signed=True)
TRAILING_ZEROS = elementwise(trailing_zeros, sized=True)
LEADING_ZEROS = elementwise(lambda value, width: width - bit_length(value, width), sized=True)
