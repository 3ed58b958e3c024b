"""The numbers of `[[#...]]`: their formats, and expressions of them."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

LINE = "@LINE"

_TOKEN = re.compile(r"(?P<number>0[xX][0-9a-fA-F]++|\d++)|(?P<name>[$@]?[A-Za-z_]\w*+)|\S", re.ASCII)
_DIGITS = {"u": "0-9", "d": "0-9", "x": "0-9a-f", "X": "0-9A-F"}
_DEEPEST = 50
_LONGEST_NUMBER = 1_000
_FUNCTIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": lambda left, right: abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1),
    "min": min,
    "max": max,
}


class BadNumber(Exception):
    pass


class Format(NamedTuple):
    conversion: str = "u"
    precision: int = 0
    has_prefix: bool = False

    @property
    def regex(self) -> str:
        digits = _DIGITS[self.conversion]
        padded = f"([1{digits[1:]}][{digits}]*)?[{digits}]{{{self.precision}}}"
        start = "-?" if self.conversion == "d" else "0x" * self.has_prefix
        return start + (padded if self.precision else f"[{digits}]+")

    def read(self, text: str) -> int:
        return int(text[:_LONGEST_NUMBER], 16 if self.conversion in "xX" else 10)

    def spell(self, value: int) -> str:
        if value < 0 and self.conversion != "d":
            raise BadNumber("unable to substitute variable or numeric expression: overflow error")
        digits = format(abs(value), self.conversion.replace("u", "d")).zfill(self.precision)
        return "-" * (value < 0) + "0x" * self.has_prefix + digits


class Number(NamedTuple):
    value: int
    format: Format = Format()

    def __str__(self) -> str:
        return self.format.spell(self.value)


class Name(NamedTuple):
    text: str
    start: int
    """In the expression."""


class Call(NamedTuple):
    function: str
    left: "Expression"
    right: "Expression"


Expression = int | Name | Call


def expression_in(text: str) -> Expression:
    """Raises `BadNumber`."""
    tokens = list(_TOKEN.finditer(text))[::-1]
    if len(tokens) > _DEEPEST * 4:
        raise BadNumber("the expression is too long")

    def takes(sign: str) -> bool:
        return bool(tokens and tokens[-1][0] == sign and tokens.pop())

    def closed(result: Expression, sign: str) -> Expression:
        if not takes(sign):
            raise BadNumber(f"missing '{sign}' in expression")
        return result

    def operand() -> Expression:
        if takes("("):
            return closed(sum_of_operands(), ")")
        sign = -1 if takes("-") else 1
        if not tokens:
            raise BadNumber("missing operand in expression")
        if (token := tokens.pop())["number"]:
            return sign * int(token[0][:_LONGEST_NUMBER], 16 if token[0][1:2] in ("x", "X") else 10)
        if not token["name"] or sign < 0:
            raise BadNumber("invalid operand format")
        if takes("("):
            if token[0] not in _FUNCTIONS:
                raise BadNumber(f"call to undefined function '{token[0]}'")
            return Call(token[0], closed(sum_of_operands(), ","), closed(sum_of_operands(), ")"))
        if token[0].startswith("@") and token[0] != LINE:
            raise BadNumber(f"invalid pseudo numeric variable '{token[0]}'")
        return Name(token[0], token.start())

    def sum_of_operands() -> Expression:
        result = operand()
        while function := ("add" if takes("+") else "sub" if takes("-") else ""):
            result = Call(function, result, operand())
        return result

    whole = sum_of_operands()
    if tokens:
        raise BadNumber(f"unsupported operation '{tokens[-1][0][0]}'")
    return whole


def names_in(expression: Expression | None) -> list[Name]:
    if isinstance(expression, Call):
        return [*names_in(expression.left), *names_in(expression.right)]
    return [expression] if isinstance(expression, Name) else []


def value_of(expression: Expression, numbers: Mapping[str, Number]) -> int:
    if not isinstance(expression, Call):
        return numbers[expression.text].value if isinstance(expression, Name) else expression
    try:
        return _FUNCTIONS[expression.function](value_of(expression.left, numbers), value_of(expression.right, numbers))
    except ZeroDivisionError:
        raise BadNumber("the expression divides by zero") from None
