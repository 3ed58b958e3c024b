"""Stand-ins for integers, which note the arithmetic that a plug-in does with them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from mlir_lens import ir
from mlir_lens.analysis.intervals import width_of
from mlir_lens.api.results import checked
from mlir_lens.interfaces.formulas import MODULO, Formula, Step, values_in
from mlir_lens.ir import Operation

_MOST_STEPS = 64

_Operator = Callable[["Integer", "Integer | int"], "Integer"]


def _operators(operation: str) -> tuple[_Operator, _Operator]:
    """The plain one and the reflected one."""

    def combined(left: Integer | int, right: Integer | int) -> Integer:
        (one, steps), (other, more) = _parts_of(left), _parts_of(right)
        if steps + more >= _MOST_STEPS:
            raise ValueError(f"written out, its arithmetic has more than {_MOST_STEPS} steps")
        return Integer(Step(operation, one, other), steps + more + 1)

    return combined, lambda right, left: combined(left, right)


def _parts_of(given: object) -> tuple[Formula, int]:
    return (given._formula, given._steps) if isinstance(given, Integer) else (int(checked(given, int)), 0)  # noqa: SLF001


class Integer:
    """It has Python's `+ - * // % & | ^ << >>`, on signed numbers that wrap around, and no value to test."""

    def __init__(self, formula: Formula, steps: int = 0) -> None:
        self._formula, self._steps = formula, steps

    __add__, __radd__ = _operators("add")
    __sub__, __rsub__ = _operators("sub")
    __mul__, __rmul__ = _operators("mul")
    __floordiv__, __rfloordiv__ = _operators("floordiv")
    __mod__, __rmod__ = _operators(MODULO)
    __and__, __rand__ = _operators("and")
    __or__, __ror__ = _operators("or")
    __xor__, __rxor__ = _operators("xor")
    __lshift__, __rlshift__ = _operators("shl")
    __rshift__, __rrshift__ = _operators("signed shr")

    def __neg__(self) -> Integer:
        return self * -1

    def __invert__(self) -> Integer:
        return self ^ -1

    def __bool__(self) -> NoReturn:
        raise TypeError("an operand of `computes` has no value that could be tested")

    def __eq__(self, other: object) -> bool:
        return bool(self)

    def __hash__(self) -> int:
        return bool(self)


def _wrapped(formula: Formula, type: ir.IntegerType) -> Formula:
    if isinstance(formula, Step):
        return Step(formula.operation, _wrapped(formula.left, type), _wrapped(formula.right, type))
    return type.wrap(formula) if isinstance(formula, int) else formula


def _is_unsigned(type: ir.Type) -> bool:
    return isinstance(type, ir.IntegerType) and type.sign == "u"


def traced(function: Callable[..., object], op: Operation) -> Formula:
    if len(op.results) != 1 or op.regions or (width := width_of(op.result.type) or 0) < 2:
        raise ir.Unknowable("it has a region, or its result is not one integer of 2 to 64 bits")
    formula = _parts_of(function(op, *map(Integer, op.operands)))[0]
    if any(width_of(each.type) != width or _is_unsigned(each.type) for each in (op.result, *values_in(formula))):
        raise ir.Unknowable("its operands are not signed or signless integers of its result's width")
    return _wrapped(formula, ir.IntegerType(width, "s"))
