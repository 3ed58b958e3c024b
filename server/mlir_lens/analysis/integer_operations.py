"""The integer operations that several dialects share, on Python integers. None stands for an undefined result."""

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


class Twins(NamedTuple):
    """The ops that do one operation. A name is empty where the dialect has no such op among its basic ones."""

    compute: IntegerOperation
    arith: str
    index_op: str
    llvm: str = ""
    spirv: str = ""


TWINS = {
    "add": Twins(ADD, "arith.addi", "index.add", "llvm.add", "spirv.IAdd"),
    "sub": Twins(SUBTRACT, "arith.subi", "index.sub", "llvm.sub", "spirv.ISub"),
    "mul": Twins(MULTIPLY, "arith.muli", "index.mul", "llvm.mul", "spirv.IMul"),
    "div": Twins(UNSIGNED_DIVIDE, "arith.divui", "index.divu", "llvm.udiv", "spirv.UDiv"),
    "signed div": Twins(SIGNED_DIVIDE, "arith.divsi", "index.divs", "llvm.sdiv", "spirv.SDiv"),
    "floordiv": Twins(SIGNED_FLOOR_DIVIDE, "arith.floordivsi", "index.floordivs"),
    "ceildiv": Twins(UNSIGNED_CEIL_DIVIDE, "arith.ceildivui", "index.ceildivu"),
    "signed ceildiv": Twins(SIGNED_CEIL_DIVIDE, "arith.ceildivsi", "index.ceildivs"),
    "rem": Twins(UNSIGNED_REMAINDER, "arith.remui", "index.remu", "llvm.urem", "spirv.UMod"),
    "signed rem": Twins(SIGNED_REMAINDER, "arith.remsi", "index.rems", "llvm.srem", "spirv.SRem"),
    "and": Twins(AND, "arith.andi", "index.and", "llvm.and", "spirv.BitwiseAnd"),
    "or": Twins(OR, "arith.ori", "index.or", "llvm.or", "spirv.BitwiseOr"),
    "xor": Twins(XOR, "arith.xori", "index.xor", "llvm.xor", "spirv.BitwiseXor"),
    "shl": Twins(SHIFT_LEFT, "arith.shli", "index.shl", "llvm.shl", "spirv.ShiftLeftLogical"),
    "shr": Twins(UNSIGNED_SHIFT_RIGHT, "arith.shrui", "index.shru", "llvm.lshr", "spirv.ShiftRightLogical"),
    "signed shr": Twins(SIGNED_SHIFT_RIGHT, "arith.shrsi", "index.shrs", "llvm.ashr", "spirv.ShiftRightArithmetic"),
    "min": Twins(UNSIGNED_MIN, "arith.minui", "index.minu", "llvm.intr.umin"),
    "signed min": Twins(SIGNED_MIN, "arith.minsi", "index.mins", "llvm.intr.smin"),
    "max": Twins(UNSIGNED_MAX, "arith.maxui", "index.maxu", "llvm.intr.umax"),
    "signed max": Twins(SIGNED_MAX, "arith.maxsi", "index.maxs", "llvm.intr.smax"),
}

RELATIONS: dict[str, Callable[[float, float], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_SPIRV_ORDERS = {"LessThan": "lt", "LessThanEqual": "le", "GreaterThan": "gt", "GreaterThanEqual": "ge"}
SPIRV_RELATIONS = {"Equal": "eq", "NotEqual": "ne", **_SPIRV_ORDERS}
SPIRV_PREDICATES = {"spirv.IEqual": "eq", "spirv.INotEqual": "ne"} | {
    f"spirv.{sign}{order}": sign.lower() + short for sign in "SU" for order, short in _SPIRV_ORDERS.items()
}


def comparison(predicate: str) -> IntegerOperation:
    """For `eq`, `slt`, `uge` and so on."""
    return _total(predicate[0] == "s", RELATIONS[predicate[-2:]])


def holds_for_equals(predicate: str) -> bool:
    return RELATIONS[predicate[-2:]](0, 0)
