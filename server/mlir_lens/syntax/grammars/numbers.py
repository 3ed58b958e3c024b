"""Number literals, whose meaning depends on a type that comes later in the text."""

import re
from typing import NamedTuple

from mlir_lens.ir import I64, FloatType, IntegerType, Type
from mlir_lens.syntax.grammars.cursor import NUMBER, Cursor
from mlir_lens.text.diagnostics import Fix, Note
from mlir_lens.text.edits import Edit, Span


class Literal(NamedTuple):
    digits: re.Match[str]
    is_negative: bool

    @property
    def is_float(self) -> bool:
        return self.digits["fraction"] is not None

    @property
    def span(self) -> Span:
        return Span(*self.digits.span())


def optional_literal(p: Cursor) -> Literal | None:
    is_negative = p.accept_minus()
    digits = p.take(NUMBER)
    return digits and Literal(digits, is_negative)


def float_bits(p: Cursor, literal: Literal, type: FloatType) -> int:
    text = literal.digits[0]
    if literal.is_float:
        return type.format.encode(-float(text) if literal.is_negative else float(text))
    if not text.startswith("0x"):
        message = "unexpected decimal integer literal for a floating point value"
        raise p.plain_error(
            message,
            literal.span,
            notes=(Note(literal.span, "add a trailing dot to make the literal a float"),),
            fixes=(Fix(f"Change to '{text}.0'", (Edit(*literal.span, f"{text}.0"),)),),
        )
    if literal.is_negative:
        raise p.plain_error("hexadecimal float literal should not have a leading minus", literal.span)
    if (bits := p.integer_value(literal.digits)).bit_length() > type.width:
        raise p.plain_error("hexadecimal float constant out of range for type", literal.span)
    return bits


def integer_value(p: Cursor, literal: Literal, type: Type, range_of: str) -> int:
    """`range_of` ends the complaint about a value that does not fit."""
    storage = type if isinstance(type, IntegerType) else I64
    value = p.integer_value(literal.digits)
    if literal.is_negative:
        fits = value > 0 and (value - 1).bit_length() < storage.width
    else:
        has_sign_bit = storage.sign == "s" or storage is not type
        fits = value == 0 or value.bit_length() <= storage.width - has_sign_bit
    if not fits:
        raise p.plain_error("integer constant out of range" + (range_of and f" for {range_of}"), literal.span)
    return storage.wrap(-value if literal.is_negative else value)
