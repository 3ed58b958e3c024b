"""Integer arithmetic for all threads at once. None is the result where an operand is no number, or it is undefined.

Numbers are kept as signed, except those of `i1`.
"""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache

from mlir_lens.analysis.accesses.threads import CACHED, Number, Pattern, PerThread, extremes, listed, per_thread
from mlir_lens.analysis.integer_operations import RELATIONS, TWINS
from mlir_lens.ir import affine

NUMBERS = (int, PerThread)
_WITHOUT_SIGNS: dict[str, Callable[[int, int], int]] = {
    "div": operator.floordiv,
    "floordiv": operator.floordiv,
    "rem": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "min": min,
    "max": max,
}
"""What these come to where no operand is negative."""


@lru_cache(CACHED)
def _mapped(function: Callable[[int, int], int], left: Number, right: Number) -> Number:
    if isinstance(left, int) and isinstance(right, int):
        return int(function(left, right))
    return per_thread(map(int, map(function, *_side_by_side(left, right))))


def _side_by_side(left: Number, right: Number) -> tuple[Sequence[int], Sequence[int]]:
    count = max(1 if isinstance(each, int) else len(each.pattern.numbers) for each in (left, right))
    return listed(left, count), listed(right, count)


@lru_cache(CACHED)
def _sum(left: Pattern, right: Pattern) -> Number:
    return per_thread(map(operator.add, left.numbers, right.numbers))


@lru_cache(CACHED)
def _multiple(pattern: Pattern, factor: int) -> Number:
    return per_thread([each * factor for each in pattern.numbers])


def plus(left: object, right: object) -> Number | None:
    if isinstance(left, int):
        if isinstance(right, int):
            return left + right
        return PerThread(right.pattern, right.base + left) if isinstance(right, PerThread) else None
    if not isinstance(left, PerThread):
        return None
    if isinstance(right, int):
        return PerThread(left.pattern, left.base + right)
    return plus(_sum(left.pattern, right.pattern), left.base + right.base) if isinstance(right, PerThread) else None


def times(left: object, right: object) -> Number | None:
    if isinstance(left, int):
        if isinstance(right, int):
            return left * right
        left, right = right, left
    if not isinstance(left, PerThread):
        return None
    if isinstance(right, int):
        return left if right == 1 else plus(_multiple(left.pattern, right), left.base * right)
    return _mapped(operator.mul, left, right) if isinstance(right, PerThread) else None


def minus(left: object, right: object) -> Number | None:
    return plus(left, times(right, -1))


def floor_divided(left: object, right: object) -> Number | None:
    if not (isinstance(left, NUMBERS) and isinstance(right, NUMBERS)) or extremes(right)[0] <= 0:
        return None
    if isinstance(left, PerThread) and isinstance(right, int):
        return plus(_mapped(operator.floordiv, PerThread(left.pattern, left.base % right), right), left.base // right)
    return _mapped(operator.floordiv, left, right)


def ceil_divided(left: object, right: object) -> Number | None:
    return floor_divided(plus(left, plus(right, -1)), right)


def modulo(left: object, right: object) -> Number | None:
    if not (isinstance(left, NUMBERS) and isinstance(right, NUMBERS)) or extremes(right)[0] <= 0:
        return None
    if isinstance(left, PerThread) and isinstance(right, int):
        left = PerThread(left.pattern, left.base % right)
    return _mapped(operator.mod, left, right)


def wrapped(number: Number | None, width: int) -> Number | None:
    if number is None:
        return None
    least = 0 if width == 1 else -(1 << width - 1)
    low, high = extremes(number)
    if least <= low and high < least + (1 << width):
        return number
    return plus(modulo(plus(number, -least), 1 << width), least)


def as_unsigned(number: Number, width: int) -> Number | None:
    return number if extremes(number)[0] >= 0 else modulo(number, 1 << width)


@lru_cache(CACHED)
def _one_by_one(name: str, left: Number, right: Number, width: int) -> Number | None:
    operation = TWINS[name].compute
    results = [operation(one, other, width) for one, other in zip(*_side_by_side(left, right), strict=True)]
    defined = [each for each in results if each is not None]
    return per_thread(defined) if len(defined) == len(results) else None


def _unwrapped(name: str, left: Number, right: Number, width: int) -> Number | None:
    if name in ("and", "or", "xor", "signed min", "signed max") and width > 1:
        return _mapped(_WITHOUT_SIGNS[name.removeprefix("signed ")], left, right)
    is_small_shift = isinstance(right, int) and 0 <= right < width
    if name == "shl" and isinstance(right, int) and is_small_shift:
        return times(left, 1 << right)
    if TWINS[name].compute.is_signed and (width == 1 or extremes(left)[0] < 0 or extremes(right)[0] < 0):
        return _one_by_one(name, left, right, width)
    one, other, plain = as_unsigned(left, width), as_unsigned(right, width), name.removeprefix("signed ")
    if plain in _DIVISIONS:
        return _DIVISIONS[plain](one, other)
    if plain == "shr" and isinstance(right, int) and is_small_shift:
        return floor_divided(one, 1 << right)
    if plain in _WITHOUT_SIGNS and one is not None and other is not None:
        return _mapped(_WITHOUT_SIGNS[plain], one, other)
    return _one_by_one(name, left, right, width)


_DIVISIONS = {"div": floor_divided, "floordiv": floor_divided, "ceildiv": ceil_divided, "rem": modulo}
_LINEAR = {"add": plus, "sub": minus, "mul": times}


def combined(name: str, width: int, left: object, right: object) -> Number | None:
    """By one of the operations in `TWINS`."""
    if linear := _LINEAR.get(name):
        return wrapped(linear(left, right), width)
    if isinstance(left, NUMBERS) and isinstance(right, NUMBERS):
        return wrapped(_unwrapped(name, left, right, width), width)
    return None


def compared(predicate: str, width: int, left: object, right: object) -> Number | None:
    if not (isinstance(left, NUMBERS) and isinstance(right, NUMBERS)):
        return None
    if predicate[0] == "u":
        left, right = as_unsigned(left, width), as_unsigned(right, width)
    elif predicate[0] == "s" and width == 1:
        left, right = right, left
    if (difference := minus(left, right)) is None:
        return None
    holds, (low, high) = RELATIONS[predicate[-2:]], extremes(difference)
    return int(holds(low, 0)) if low == high or low > 0 or high < 0 else _mapped(holds, difference, 0)


_AFFINE_OPERATORS = {"+": plus, "*": times, "floordiv": floor_divided, "ceildiv": ceil_divided, "mod": modulo}


def evaluated(expr: affine.Expr, operands: Sequence[object], dims: int) -> Number | None:
    if isinstance(expr, affine.Binary):
        left, right = evaluated(expr.left, operands, dims), evaluated(expr.right, operands, dims)
        return _AFFINE_OPERATORS[expr.operator](left, right)
    if isinstance(expr, affine.Constant):
        return expr.value
    assert isinstance(expr, affine.Dim | affine.Symbol)
    found = operands[expr.position + dims * isinstance(expr, affine.Symbol)]
    return found if isinstance(found, NUMBERS) else None


def extreme(name: str, map: affine.AffineMapAttr, operands: Sequence[object]) -> Number | None:
    """The `signed min` or `signed max` of the results."""
    found, *others = [evaluated(result, operands, map.dims) for result in map.results] or [None]
    for other in others:
        found = combined(name, 64, found, other)
    return found


def weighted_sum(numbers: Sequence[object], weights: Sequence[object], start: object = 0) -> Number | None:
    total = plus(start, 0)
    for number, weight in zip(numbers, weights, strict=True):
        total = plus(total, times(number, weight))
    return total


def product(numbers: Sequence[object]) -> Number | None:
    total: Number | None = 1
    for number in numbers:
        total = times(total, number)
    return total
