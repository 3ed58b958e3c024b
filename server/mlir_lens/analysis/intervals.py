"""Integer arithmetic on intervals. None stands for any value."""

from collections.abc import Callable
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis import integer_operations as exact
from mlir_lens.ir import Type


class Interval(NamedTuple):
    """Both ends belong to it. Values are read as signed, except those of `i1`."""

    low: int
    high: int

    @property
    def only(self) -> int | None:
        return self.low if self.low == self.high else None


EITHER = Interval(0, 1)


def point(value: int) -> Interval:
    return Interval(value, value)


def hull(*values: int) -> Interval:
    return Interval(min(values), max(values))


def width_of(type: Type) -> int | None:
    if type is ir.INDEX:
        return ir.INDEX_BITS
    return type.width if isinstance(type, ir.IntegerType) and 0 < type.width <= 64 else None


def wrapped(value: int, width: int) -> Interval:
    return point(ir.IntegerType(width).wrap(value))


def fitted(interval: Interval | None, width: int) -> Interval | None:
    """None where it may have wrapped around."""
    low, high = EITHER if width == 1 else (-(1 << width - 1), (1 << width - 1) - 1)
    return interval if interval and low <= interval.low and interval.high <= high else None


OPERATIONS = {
    **{name: operation for operation, twins in exact.TWINS.items() for name in twins[1:] if name},
    **{"spirv.LogicalAnd": "and", "spirv.LogicalOr": "or"},
    **{"spirv.GL.UMin": "min", "spirv.GL.SMin": "signed min", "spirv.GL.UMax": "max", "spirv.GL.SMax": "signed max"},
}
"""By the name of an op."""
_AT_THE_CORNERS: dict[str, Callable[[int, int], int]] = {
    "add": lambda left, right: left + right,
    "sub": lambda left, right: left - right,
    "mul": lambda left, right: left * right,
    "signed min": min,
    "signed max": max,
}
"""These take their extremes where their operands do."""
_AT_NATURAL_CORNERS: dict[str, Callable[[int, int], int]] = {
    "div": lambda left, right: left // right,
    "floordiv": lambda left, right: left // right,
    "ceildiv": lambda left, right: -(-left // right),
    "shl": lambda left, right: left << right,
    "shr": lambda left, right: left >> right,
    "min": min,
    "max": max,
}
"""So do these, where no operand is negative."""


def _of_unknown(operation: str, known: Interval, is_right: bool, width: int) -> Interval | None:
    if operation in ("mul", "and") and known.only == 0:
        return known
    if operation == "or" and width == 1 and known.only == 1:
        return known
    if operation in ("and", "min") and known.low >= 0:
        return Interval(0, known.high)
    return Interval(0, known.high - 1) if operation == "rem" and is_right and known.low > 0 else None


def combined(operation: str, left: Interval | None, right: Interval | None, width: int) -> Interval | None:
    if left is None or right is None:
        known = left or right
        return known and _of_unknown(operation, known, known is right, width)
    if left.only is not None and right.only is not None:
        result = exact.TWINS[operation].compute(left.only, right.only, width)
        return None if result is None else wrapped(result, width)
    if operation == "and" and (left.low < 0) != (right.low < 0):
        return Interval(0, (right if left.low < 0 else left).high)
    compute = _AT_THE_CORNERS.get(operation)
    if compute is None:
        operation = operation.removeprefix("signed ")
        is_undefined = right.high >= width if "sh" in operation else right.low == 0 and operation[-3:] in ("div", "rem")
        if left.low < 0 or right.low < 0 or is_undefined:
            return None
        compute = _AT_NATURAL_CORNERS.get(operation)
    if compute:
        return fitted(hull(*(compute(one, other) for one in left for other in right)), width)
    if operation == "rem":
        return left if left.high < right.low else Interval(0, right.high - 1)
    if operation == "and":
        return Interval(0, min(left.high, right.high))
    return Interval(max(left.low, right.low) * (operation == "or"), (1 << max(left.high, right.high).bit_length()) - 1)


def modulo(left: Interval | None, right: Interval | None) -> Interval | None:
    """The remainder of a division that rounds down."""
    if left and right and left.only is not None and right.only:
        return point(left.only % right.only)
    return combined("rem", left if left and left.low >= 0 else None, right, 64) if right and right.low >= 0 else None


def compared(predicate: str, left: Interval | None, right: Interval | None, width: int) -> Interval:
    if left is None or right is None:
        return EITHER
    if left.only is not None and right.only is not None:
        return point(int(bool(exact.comparison(predicate)(left.only, right.only, width))))
    if predicate in ("eq", "ne"):
        return point(int(predicate == "ne")) if left.high < right.low or right.high < left.low else EITHER
    if width == 1 or (predicate[0] == "u" and min(left.low, right.low) < 0):
        return EITHER
    return hull(*(int(exact.RELATIONS[predicate[-2:]](one, other)) for one in left for other in right))
