"""The grammar of the builtin attributes."""

import re
from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.ir import DYNAMIC, Attribute, Type
from mlir_lens.syntax.grammars import (
    affine_grammar,
    dialect_grammar,
    elements_grammar,
    location_grammar,
    numbers,
    type_grammar,
)
from mlir_lens.syntax.grammars.reader import Reader

_FIRST = re.compile(r'[@"\[{#0-9]|-(?!>)')
_WORDS: dict[str, Attribute] = {"true": ir.TRUE, "false": ir.FALSE, "unit": ir.UNIT}


def starts_attribute(p: Reader) -> bool:
    word = p.peek_keyword()
    return bool(_FIRST.match(p.text, p.pos)) or word in _WORDS or word in _RULES or type_grammar.starts_type(p)


def parse_attribute(p: Reader, type: Type | None) -> Attribute:
    first = p.text[p.pos : p.pos + 1]
    if first.isdigit() or (first == "-" and not p.at("->")):
        return _number(p, type)
    if (string := p.optional_string()) is not None:
        return ir.StringAttr(string, type or (p.type() if p.accept(":") else ir.NONE))
    if first == "[":
        p.expect("[")
        items = [] if p.at("]") else p.separated(p.attribute)
        if not p.accept("]"):
            raise p.wrong_token("expected ',' or ']'")
        return ir.ArrayAttr(tuple(items))
    if first == "{":
        return ir.DictionaryAttr.of(parse_entries(p))
    if first == "#":
        return dialect_grammar.parse_attribute(p, type)
    if first == "@":
        return _symbol_reference(p)
    if word := p.optional_keyword(_WORDS):
        return _WORDS[word]
    if word := p.optional_keyword(_RULES):
        return _RULES[word](p, type)
    if (value := p.optional_type()) is None:
        raise p.wrong_token("expected attribute value")
    return ir.TypeAttr(value)


def parse_entries(p: Reader) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        start = p.pos
        if (name := p.optional_keyword_or_string()) is None:
            raise p.wrong_token("expected attribute name")
        if not name:
            raise p.plain_error("expected valid attribute name", start)
        if name in entries:
            raise p.plain_error(f"duplicate key '{name}' in dictionary attribute", start)
        entries[name] = p.attribute() if p.accept("=") else ir.UNIT

    p.bracketed("{", entry, " in attribute dictionary")
    return entries


def _number(p: Reader, type: Type | None) -> Attribute:
    literal = numbers.optional_literal(p)
    if literal is None:
        raise p.wrong_token("expected constant integer or floating point value")
    type = type or (p.type() if p.accept(":") else ir.F64 if literal.is_float else ir.I64)
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr(numbers.float_bits(p, literal, type), type)
    if literal.is_float:
        raise p.plain_error("floating point value not valid for specified type")
    if not isinstance(type, ir.IntegerType | ir.IndexType):
        raise p.plain_error("integer literal not valid for specified type", literal.span)
    if literal.is_negative and isinstance(type, ir.IntegerType) and type.sign == "u":
        raise p.plain_error("negative integer literal not valid for unsigned integer type", literal.span)
    return ir.IntegerAttr(numbers.integer_value(p, literal, type, "attribute"), type)


def _symbol_reference(p: Reader) -> Attribute:
    path: list[str] = []
    while not path or p.accept("::"):
        start = p.pos
        if (name := p.optional_symbol_name()) is None:
            problem = "expected nested symbol reference identifier"
            raise p.plain_error(problem if path else "@ identifier expected to start with letter or '_'", start)
        path.append(name)
        p.mark(start, ir.symbol(*path))
    return ir.symbol(*path)


def _dense_array(p: Reader, _: Type | None) -> Attribute:
    p.expect("<", " after 'array'")
    start = p.pos
    element = p.type()
    if not isinstance(element, ir.IntegerType | ir.FloatType):
        raise p.plain_error(f"expected integer or float type, got: {element!r}", start)
    is_padded = p.release == 19 and element is ir.FloatType("tf32")
    if element is not ir.I1 and element.width % 8 and not is_padded:
        raise p.plain_error("element type bitwidth must be a multiple of 8", start)
    if p.accept(">"):
        return ir.DenseArrayAttr(element, ())
    p.expect(":", " after dense array type")
    values = p.separated(lambda: parse_array_element(p, element))
    p.expect(">", " to close an array attribute")
    return ir.DenseArrayAttr(element, tuple(values))


def parse_array_element(p: Reader, element: Type) -> int:
    start = p.pos
    if isinstance(element, ir.IntegerType) and (word := p.optional_keyword(("true", "false"))):
        if element.width != 1:
            raise p.plain_error("expected i1 type for 'true' or 'false' values", start)
        return int(word == "true")
    literal = numbers.optional_literal(p)
    if isinstance(element, ir.FloatType):
        if literal is None:
            raise p.plain_error("expected floating point literal")
        return numbers.float_bits(p, literal, element)
    if literal is None or literal.is_float:
        raise p.plain_error("expected integer literal", start)
    if element is ir.I1:
        raise p.plain_error("expected 'true' or 'false' values for i1 type", start)
    return numbers.integer_value(p, literal, element, "")


def _strided(p: Reader, _: Type | None) -> Attribute:
    def stride() -> int:
        if p.accept("?"):
            return DYNAMIC
        start = p.pos
        sign = -1 if p.accept_minus() else 1
        if (value := p.optional_unsigned()) is None or value >= 2**63:
            raise p.plain_error("expected a 64-bit signed integer or '?'", start)
        return sign * value

    keyword = p.last_end - len("strided")
    p.expect("<", " after 'strided'")
    strides = tuple(p.bracketed("[", stride))
    if p.release == 19 and 0 in strides:
        raise p.plain_error("strides must not be zero", keyword)
    if p.accept(">"):
        return ir.StridedLayoutAttr(strides)
    p.expect(",")
    if not p.accept_keyword("offset"):
        raise p.wrong_token("expected 'offset' after comma")
    p.expect(":", " after 'offset'")
    offset = stride()
    p.expect(">")
    return ir.StridedLayoutAttr(strides, offset)


def _distinct(p: Reader, type: Type | None) -> Attribute:
    p.expect("[", " after 'distinct'")
    start = p.pos
    if (identity := p.optional_unsigned()) is None:
        raise p.wrong_token("expected distinct ID")
    if identity >= 2**64:
        raise p.plain_error("expected an unsigned 64-bit integer", start)
    p.expect("]", " to close distinct ID")
    p.expect("<", " after distinct ID")
    value = ir.UNIT if p.at(">") else p.attribute(type)
    p.expect(">", " to close distinct attribute")
    return ir.DistinctAttr(identity, value)


def _affine(what: str, expected: type[Attribute], complaint: str) -> Callable[[Reader, Type | None], Attribute]:
    def parse(p: Reader, _: Type | None) -> Attribute:
        p.expect("<", f" in {what}")
        start = p.pos
        if not isinstance(found := affine_grammar.parse_map_or_set(p), expected):
            raise p.plain_error(complaint, start)
        p.expect(">", f" in {what}")
        return found

    return parse


_RULES: dict[str, Callable[[Reader, Type | None], Attribute]] = {
    "affine_map": _affine("affine map", ir.AffineMapAttr, "expected AffineMap, but got IntegerSet"),
    "affine_set": _affine("integer set", ir.IntegerSetAttr, "expected IntegerSet, but got AffineMap"),
    "array": _dense_array,
    "dense": elements_grammar.parse_dense,
    "dense_resource": elements_grammar.parse_resource,
    "distinct": _distinct,
    "loc": lambda p, _: location_grammar.parse_inline(p),
    "sparse": elements_grammar.parse_sparse,
    "strided": _strided,
}


def parse_dense_array(p: Reader, element: Type) -> ir.DenseArrayAttr:
    """`[1, 2]`, as a format writes it."""

    def item() -> int:
        is_integer = isinstance(element, ir.IntegerType) and element is not ir.I1
        if is_integer and not (p.at("-") or p.text[p.pos : p.pos + 1].isdigit()):
            raise p.error("expected integer value")
        return parse_array_element(p, element)

    return ir.DenseArrayAttr(element, tuple(p.bracketed("[", item)))
