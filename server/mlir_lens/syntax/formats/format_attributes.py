"""How an op's declarative format reads and writes one of its attributes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ir import Attribute, Show
from mlir_lens.ir.attributes import BARE_NAME, quote, spell_name
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.spacing import UnreadableFormat
from mlir_lens.syntax.grammars import attribute_grammar
from mlir_lens.syntax.grammars.attribute_grammar import parse_dense_array
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import spell_stripped

_FIRST_CHARACTER = {"ArrayAttr": "[", "StringAttr": '"', "SymbolRefAttr": "@", "FlatSymbolRefAttr": "@"}


class AttributeSyntax(NamedTuple):
    starts: Callable[[Reader], bool]
    parse: Callable[[Reader], Attribute]
    spell: Callable[[Show, Attribute], str]


def attribute_syntax(name: str, constraint: Constraint, *, is_optional: bool, is_qualified: bool) -> AttributeSyntax:
    """`is_optional`: its presence decides an optional group, so it is written in full."""
    if constraint.facts.get("property") == "other":
        raise UnreadableFormat
    if enum := constraint.integer_enum:
        return _flags(constraint, enum) if "property" in constraint.facts else _keyword(name, constraint, enum)
    if constraint.storage == "SymbolName":
        return AttributeSyntax(
            lambda p: p.at("@"),
            _symbol_definition,
            lambda show, value: "@" + spell_name(value.value) if isinstance(value, ir.StringAttr) else show(value),
        )
    definition, built = constraint.definition, constraint.built
    element = DENSE_ARRAY_ELEMENTS.get(constraint.storage)
    is_stripped = not is_qualified and (element is not None or (definition is not None and definition.has_body))
    first = _FIRST_CHARACTER.get(constraint.storage)

    def starts(p: Reader) -> bool:
        if is_stripped and (
            p.at("<") or (definition and definition.enum and p.peek_keyword() in definition.enum.cases)
        ):
            return True
        return p.at(first) if first else attribute_grammar.starts_attribute(p)

    def parse(p: Reader) -> Attribute:
        start = p.pos
        if not p.at("#") and not (is_optional and p.peek_keyword() == "array"):
            if element is not None:
                return parse_dense_array(p, element)
            if definition and definition.has_body:
                stripped: Attribute = definition.parse_stripped(p, built)
                return stripped
            if definition and not definition.is_readable:
                raise p.unreadable()
        if not constraint.is_of_class(value := p.attribute(built)):
            raise p.error("invalid kind of attribute specified", start)
        return value

    def spell(show: Show, value: Attribute) -> str:
        if is_stripped and (element is not None or not is_optional):
            return spell_stripped(value, show)
        return show(value).removesuffix(f" : {show(built)}") if built else show(value)

    return AttributeSyntax(starts, parse, spell)


def case_syntax(name: str, constraint: Constraint) -> AttributeSyntax:
    """For `enum($name)`: the case alone, whatever its attribute writes around it."""
    enum = constraint.enum
    if enum is None:
        raise UnreadableFormat
    if constraint.integer_enum:
        return _keyword(name, constraint, enum)

    def parse(p: Reader) -> Attribute:
        start, words = p.pos, [_case(p, name, enum)]
        while enum.separator and p.accept(enum.separator.strip()):
            words.append(_case(p, name, enum))
        p.mark(start, value := constraint.attribute_from((enum.separator or "").join(words)))
        return value

    def spell(show: Show, value: Attribute) -> str:
        assert isinstance(value, ir.DialectAttr)
        word: str = value.parameters[0]
        return word if enum.separator or BARE_NAME.fullmatch(word) else quote(word)

    return AttributeSyntax(partial(_starts_case, enum), parse, spell)


def _starts_case(enum: Enum, p: Reader) -> bool:
    return p.at('"') or (p.peek_keyword() or None) in enum.cases


def _case(p: Reader, name: str, enum: Enum) -> str:
    start = p.pos
    if (word := p.optional_keyword(enum.cases)) is None and (word := p.optional_string()) is None:
        wanted = f"one of the following enum values for attribute '{name}' [{', '.join(enum.cases)}]"
        raise p.misspelt(f"expected string or keyword containing {wanted}", start, enum.cases)
    if enum.number(word) is None:
        raise p.misspelt(f'invalid {name} attribute specification: "{word}"', start, enum.cases)
    return word


def _symbol_definition(p: Reader) -> Attribute:
    return ir.StringAttr(p.symbol_name())


def _spelling(enum: Enum, value: Attribute) -> str:
    assert isinstance(value, ir.IntegerAttr)
    return enum.spelling(value.value % 2 ** enum.facts["width"])


def _keyword(name: str, constraint: Constraint, enum: Enum) -> AttributeSyntax:
    def parse(p: Reader) -> Attribute:
        start = p.pos
        p.mark(start, value := constraint.attribute_from(_case(p, name, enum)))
        return value

    def spell(show: Show, value: Attribute) -> str:
        word = _spelling(enum, value)
        return word if BARE_NAME.fullmatch(word) else quote(word)

    return AttributeSyntax(partial(_starts_case, enum), parse, spell)


def _flags(constraint: Constraint, enum: Enum) -> AttributeSyntax:
    keyword = constraint.facts.get("keyword")
    complaint = f"expected one of [{', '.join(enum.cases)}] for {enum.facts['summary']}, got: {{}}"

    def parse(p: Reader) -> Attribute:
        if keyword:
            p.expect_keyword(keyword)
            p.expect("<")
        value = constraint.attribute_from(p.enum(enum, complaint))
        if keyword:
            p.expect(">")
        return value

    return AttributeSyntax(
        lambda p: p.peek_keyword() == keyword if keyword else p.peek_keyword() in enum.cases,
        parse,
        lambda show, value: f"{keyword}<{_spelling(enum, value)}>" if keyword else _spelling(enum, value),
    )
