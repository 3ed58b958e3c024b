"""Pieces of syntax that the dialect's types, attributes and ops share."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Reader
from mlir_lens.dialects.spirv.definitions import attr_or_type_def, enum
from mlir_lens.ir import Attribute


def enum_keyword(p: Reader, enum_name: str, complaint: str) -> str:
    """`complaint` holds `{}` for the wrong word."""
    start, cases = p.pos, enum(enum_name, p.release).cases
    if (word := p.keyword()) not in cases:
        raise p.misspelt(complaint.format(word), start, cases)
    return word


def bare_enum(p: Reader, mnemonic: str) -> Attribute:
    """The attribute `#spirv.mnemonic`, written as a keyword."""
    kind = attr_or_type_def(f"#spirv.{mnemonic}", p.release)
    keyword = enum_keyword(p, kind.parameters[0]["of"], f"invalid {mnemonic} attribute specification: {{}}")
    made: Attribute = kind.make(keyword)
    return made


def quoted_enum(p: Reader, mnemonic: str) -> ir.DialectAttr:
    """The attribute `#spirv.mnemonic`, written as a string."""
    start, kind = p.pos, attr_or_type_def(f"#spirv.{mnemonic}", p.release)
    assert kind.enum
    if not isinstance(written := p.attribute(ir.NONE), ir.StringAttr):
        raise p.error(f"expected {mnemonic} attribute specified as string", start)
    number = kind.enum.number(written.value)
    if number is None or (written.value != "None" and "None" in kind.enum.split(written.value)):
        raise p.misspelt(f"invalid {mnemonic} attribute specification: {written}", start, kind.enum.cases)
    made: ir.DialectAttr = kind.make(kind.enum.spelling(number))
    return made


def optional_word(p: Reader) -> int | None:
    """An integer, as the unsigned 32-bit word that holds it."""
    start = p.pos
    if (value := p.optional_integer()) is None:
        return None
    if not -(2**31) <= value < 2**32:
        raise p.error("integer value too large", start)
    return value % 2**32


def word(p: Reader, complaint: str = "expected integer value") -> int:
    if (value := optional_word(p)) is None:
        raise p.error(complaint)
    return value


def flat_symbol(p: Reader) -> ir.SymbolRefAttr:
    start = p.pos
    if len((reference := p.attribute_of_class(ir.SymbolRefAttr)).path) != 1:
        raise p.error("invalid kind of attribute specified", start)
    return reference
