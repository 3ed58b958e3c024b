"""What the bounds and steps of affine loops say about expressions of their counters."""

import math
from typing import NamedTuple

from mlir_lens.ir import AffineMapAttr, Block, Value
from mlir_lens.ir.affine import OPERATORS, Binary, Constant, Dim, Expr, largest_divisor
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.constants import splat_of


class _Known(NamedTuple):
    least: int | None = None
    greatest: int | None = None
    divisor: int = 1


def _of_value(value: Value) -> _Known:
    if (number := splat_of(value)) is not None:
        return _Known(number, number)
    loop = value.raw_owner.parent if isinstance(value.raw_owner, Block) and value.index == 0 else None
    if not loop or loop.name != "affine.for" or loop.is_opaque or (step := loop.integer("step")) < 1:
        return _Known()
    starts, ends = (loop.attr(f"{side}BoundMap", AffineMapAttr).results for side in ("lower", "upper"))
    start, end = (
        each[0].value if len(each) == 1 and isinstance(each[0], Constant) else None for each in (starts, ends)
    )
    last = None if end is None else end - 1 if start is None else end - 1 - (end - 1 - start) % step
    return _Known(start, last, math.gcd(step, *map(largest_divisor, starts)))


class _Facts:
    def __init__(self, applied: Applied) -> None:
        self._inputs = {identifier: _of_value(value) for identifier, value in applied.inputs()}

    def divisor(self, expr: Expr) -> int:
        return self._inputs[expr].divisor if expr in self._inputs else largest_divisor(expr)

    def range(self, expr: Expr) -> tuple[float, float]:
        match expr:
            case Constant(number):
                return number, number
            case Binary("+", left, right):
                (low, high), (other_low, other_high) = self.range(left), self.range(right)
                return low + other_low, high + other_high
            case Binary(operator, left, Constant(number)) if number > 0 or (number and operator == "*"):
                return _range_after(operator, *self.range(left), number)
        least, greatest, _ = self._inputs.get(expr, _Known())
        return -math.inf if least is None else least, math.inf if greatest is None else greatest

    def simplified(self, expr: Expr) -> Expr:
        if not isinstance(expr, Binary):
            return expr
        expr = OPERATORS[expr.operator](self.simplified(expr.left), self.simplified(expr.right))
        match expr:
            case Binary("floordiv" | "ceildiv" | "mod" as operator, left, Constant(divisor)) if divisor > 0:
                return self._divided(operator, left, divisor) or expr
        return expr

    def _divided(self, operator: str, dividend: Expr, divisor: int) -> Expr | None:
        low, high = self.range(dividend)
        if math.isfinite(high - low) and low <= high:
            first, last = (
                OPERATORS["floordiv" if operator == "mod" else operator](Constant(int(end)), Constant(divisor))
                for end in (low, high)
            )
            if first == last and (operator != "mod" or first == Constant(0)):
                return dividend if operator == "mod" else first
        if operator == "mod" and self.divisor(dividend) % divisor == 0:
            return Constant(0)
        if operator == "ceildiv" or not isinstance(dividend, Binary) or dividend.operator != "+":
            return None
        for multiple, rest in ((dividend.left, dividend.right), (dividend.right, dividend.left)):
            unit, (low, high) = self.divisor(multiple), self.range(rest)
            if not (isinstance(rest, Dim) and 0 <= low <= high < unit):
                continue
            if operator == "floordiv" and divisor % unit == 0:
                return multiple // divisor
            if operator == "mod" and unit % divisor == 0:
                return rest % divisor
        return None


def _range_after(operator: str, low: float, high: float, number: int) -> tuple[float, float]:
    if operator == "*":
        return min(low * number, high * number), max(low * number, high * number)
    if operator == "mod":
        is_one_run = math.isfinite(high - low) and low // number == high // number
        return (low % number, high % number) if is_one_run else (0, number - 1)
    extra = number - 1 if operator == "ceildiv" else 0
    low, high = (end if math.isinf(end) else (end + extra) // number for end in (low, high))
    return low, high


def within_loop_bounds(applied: Applied) -> Applied:
    """Without the divisions and remainders that the ranges of its operands decide."""
    return applied._replace(results=tuple(map(_Facts(applied).simplified, applied.results)))


def deciding_results(bound: Applied, *, is_maximum: bool) -> Applied:
    """Without those that another one always outdoes."""
    facts, sign = _Facts(bound), -1 if is_maximum else 1
    ranges = {each: sorted(sign * end for end in facts.range(each)) for each in bound.results}
    best = min(ranges, key=lambda each: ranges[each][1], default=None)
    kept = (each for each, (low, _) in ranges.items() if best is None or each == best or low < ranges[best][1])
    exact = (Constant(int(sign * ranges[each][0])) if ranges[each][0] == ranges[each][1] else each for each in kept)
    return bound._replace(results=tuple(exact))
