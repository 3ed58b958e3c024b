"""The integer operations that arith and index share, on Python integers. None stands for an undefined result."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from mlir_lens import ir


def unsigned(number: int, width: int) -> int:
    return number & (1 << width) - 1


def signed(number: int, width: int) -> int:
    return ir.IntegerType(width, "s").wrap(number)


class IntegerOperation(NamedTuple):
    is_signed: bool
    compute: Callable[[int, int, int], int | None]
    """Takes both operands and the width."""

    def __call__(self, left: int, right: int, width: int) -> int | None:
        read = signed if self.is_signed else unsigned
        return self.compute(read(left, width), read(right, width), width)


def _total(is_signed: bool, compute: Callable[[int, int], int]) -> IntegerOperation:
    return IntegerOperation(is_signed, lambda left, right, width: compute(left, right))


def _division(is_signed: bool, divide: Callable[[int, int], int]) -> IntegerOperation:
    def compute(left: int, right: int, width: int) -> int | None:
        overflows = is_signed and right == -1 and left == -(1 << width - 1)
        return None if right == 0 or overflows else divide(left, right)

    return IntegerOperation(is_signed, compute)


def _shift(is_signed: bool, shift: Callable[[int, int], int]) -> IntegerOperation:
    return IntegerOperation(is_signed, lambda left, right, width: shift(left, right) if 0 <= right < width else None)


def _toward_zero(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _upward(left: int, right: int) -> int:
    return -(-left // right)


def _remainder(left: int, right: int, width: int) -> int | None:
    return left - right * _toward_zero(left, right) if right else None


ADD, SUBTRACT, MULTIPLY = (_total(False, each) for each in (operator.add, operator.sub, operator.mul))
AND, OR, XOR = (_total(False, each) for each in (operator.and_, operator.or_, operator.xor))
SIGNED_MAX, UNSIGNED_MAX = _total(True, max), _total(False, max)
SIGNED_MIN, UNSIGNED_MIN = _total(True, min), _total(False, min)
SIGNED_DIVIDE, UNSIGNED_DIVIDE = _division(True, _toward_zero), _division(False, operator.floordiv)
SIGNED_CEIL_DIVIDE, UNSIGNED_CEIL_DIVIDE = _division(True, _upward), _division(False, _upward)
SIGNED_FLOOR_DIVIDE = _division(True, operator.floordiv)
SIGNED_REMAINDER, UNSIGNED_REMAINDER = IntegerOperation(True, _remainder), IntegerOperation(False, _remainder)
SHIFT_LEFT = _shift(False, operator.lshift)
SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT = _shift(True, operator.rshift), _shift(False, operator.rshift)

RELATIONS: dict[str, Callable[[float, float], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def comparison(predicate: str) -> IntegerOperation:
    """For `eq`, `slt`, `uge` and so on."""
    return _total(predicate[0] == "s", RELATIONS[predicate[-2:]])


def holds_for_equals(predicate: str) -> bool:
    return RELATIONS[predicate[-2:]](0, 0)
