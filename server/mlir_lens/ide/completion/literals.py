"""Completes keywords, types, attributes and the keys of dictionaries."""

import re
import textwrap
from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.op_templates import attributes_in_format, cases_of
from mlir_lens.ide.completion.ops import dialect_completions, dialects_nearby
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.completion.probe import Dictionary
from mlir_lens.ide.completion.samples import attribute_template, enum_spellings, instance_template
from mlir_lens.ide.completion.symbols import call_at
from mlir_lens.ide.completion.templates import filled, handwritten, parse_template
from mlir_lens.ide.completion.values import types_like, types_named, values_in_scope
from mlir_lens.ide.lifetimes import lifetime_in, with_newer
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.ir import Attribute, Type
from mlir_lens.ir.attributes import quote
from mlir_lens.ir.floats import FORMATS
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.format_types import type_key
from mlir_lens.syntax.formats.property_lists import refused_in_dictionary

_SCALARS = ("f32", "f16", "bf16", "f64", "index", "i32", "i64", "i1", "i8", "i16")
_RARE_SCALARS = (*(f"{sign}i{width}" for sign in "su" for width in (8, 16, 32, 64)), *FORMATS, "none")
_LONG_FORM = re.compile(r"([#!]\w+)<\Z")
_LONGEST_DETAIL = 80


def _with_snippet(place: Place, label: str, kind: Kind, rest: str | None) -> Completion:
    """A body that is already there stays."""
    is_wanted = rest and not place.text_after.lstrip().startswith(rest.lstrip()[0])
    return Completion(label, kind, template=(label, *parse_template(rest)) if rest and is_wanted else None)


# Keywords


def keyword_completions(place: Place) -> Iterator[Completion]:
    expected, op = place.expected, place.op
    yield from (Completion(case, Kind.CASE) for case in expected.cases)
    for part in expected.parts if op and not place.word.is_quoted else ():
        if op and part in op.attribute_slots and not expected.cases:
            yield from (Completion(case, Kind.CASE, part, (text,)) for case, text in cases_of(op, part).items())
    if place.word.is_quoted:
        return
    if long_form := _LONG_FORM.search(place.text_before):
        yield from (Completion(name, Kind.KEYWORD) for name in _mnemonics(place.chunk.context, long_form[1]))
    yield from (Completion(case, Kind.CASE, template=(quote(case),)) for case in place.quoted_cases)
    yield from (Completion(word, Kind.KEYWORD) for word in expected.keywords)


def wants_one_kind(place: Place) -> bool:
    """The parser would read any attribute here, but the op takes only an enum or a symbol."""
    constraint = attribute_constraint(place)
    is_narrow = place.quoted_cases or takes_symbol(place) or (constraint and constraint.enum)
    return "#" in place.expected.sigils and bool(is_narrow)


def takes_symbol(place: Place) -> bool:
    return (constraint := attribute_constraint(place)) is not None and constraint.storage.endswith("SymbolRefAttr")


# Dictionaries


def key_completions(place: Place, dictionary: Dictionary) -> Iterator[Completion]:
    """The op's own attributes, the required ones first, then those that dialects put on such an op."""
    op, state = place.op, place.expected.op
    taken = {*dictionary.keys, *re.findall(r",\s*([\w$.]+)", place.text_after.partition("}")[0])}
    has_value = place.word.is_quoted or place.text_after.lstrip().startswith("=")
    if op and state and dictionary.owner == "op":
        is_generic = place.chunk.text.startswith('"', state.start)
        taken |= state.attributes.keys() | (
            set() if is_generic else {*attributes_in_format(op), *refused_in_dictionary(op)}
        )
        names = sorted(op.attribute_slots, key=lambda name: op.attribute_slots[name].get("optional", False))
        for name in (name for name in names if name not in taken):
            constraint = op.constraints[name]
            value = attribute_template(name, constraint, op.context, is_in_format=False)
            is_bare = has_value or constraint.storage == "UnitAttr"
            yield Completion(name, Kind.KEY, constraint.summary, None if is_bare else (f"{name} = ", *value))
    owners = {state.kind.name, *state.kind.traits} if state and dictionary.owner == "op" else {dictionary.owner}
    for owner, snippets in handwritten("discardable").items():
        for name in (name for name in snippets if owner in owners and name not in taken):
            yield _with_snippet(place, name, Kind.KEY, None if has_value else snippets[name])


# Attributes


def attribute_constraint(place: Place) -> Constraint | None:
    """Of the op's attribute that starts at the cursor."""
    op, expected = place.op, place.expected
    name = expected.value_of or (expected.part if expected.part in expected.parts else None)
    return op.constraints[name] if op and name and name in op.attribute_slots else None


def attribute_completions(place: Place) -> Iterator[Completion]:
    constraint, name = attribute_constraint(place), place.expected.value_of
    if constraint and name and constraint.enum:
        for case, text in enum_spellings(constraint, is_in_format=False).items():
            yield Completion(text, Kind.CASE) if place.word.sigil else Completion(case, Kind.CASE, text, (text,))
    elif constraint and name and not takes_symbol(place):
        template = attribute_template(name, constraint, (place.op or place.chunk).context, is_in_format=False)
        yield Completion(filled(template), Kind.ATTRIBUTE, constraint.summary, template)
    yield from _aliases(place, "#", constraint)
    if place.word.sigil or not wants_one_kind(place):
        for word in place.expected.attribute_keywords:
            yield _with_snippet(place, word, Kind.ATTRIBUTE, handwritten("attributes").get(word))
        yield from _attrs_and_types(place, "#")


# Types


def type_completions(place: Place) -> Iterator[Completion]:
    """Those that the op's operands call for, those of other values, then all the rest."""
    op, expected = place.op, place.expected
    part = expected.part.removeprefix(type_key("")) if expected.part and expected.part in expected.parts else ""
    constraint = op.constraints.get(part) if op else None
    for type in dict.fromkeys(_likely_types(place, part)):
        if constraint is None or isinstance(type, ir.FunctionType) or constraint.allows(type):
            yield Completion(str(type), Kind.TYPE)
    yield from _aliases(place, "!", constraint)
    yield from (Completion(name, Kind.TYPE) for name in _SCALARS)
    yield from (_with_snippet(place, name, Kind.TYPE, rest) for name, rest in handwritten("types").items())
    yield from _attrs_and_types(place, "!")
    yield from (Completion(name, Kind.TYPE) for name in _RARE_SCALARS)


def _likely_types(place: Place, part: str) -> Iterator[Type]:
    op, uses = place.op, place.expected.uses
    if place.expected.is_nested or "#" in place.expected.sigils or place.text_after.startswith("<"):
        return
    call = call_at(place)
    if call and (signature := known_signature(call.callee)):
        if call.argument is not None:
            yield from signature.inputs[call.argument :][:1]
        elif op and "CallOpInterface" in op.traits and place.text_before.rstrip().endswith(":"):
            yield signature
    yield from types_named(place, uses.get(part, []))
    yield from types_like(place, op, part) if op and part else ()
    yield from types_named(place, [name for names in uses.values() for name in names])
    yield from (value.type for value in values_in_scope(place) if value.type is not ir.UNKNOWN)


# Names with a sigil


def _aliases(place: Place, sigil: str, constraint: Constraint | None) -> Iterator[Completion]:
    """Those defined above, the fitting ones first. One of a location may also be defined below."""
    source, matches = place.chunk.source, matcher(place.word.typed)
    is_location = place.text_before.endswith("loc(")
    if is_location:
        place.chunk.read_all()
    names = [name for name in source.aliases if name.startswith(sigil) and matches(name)]
    visible: list[tuple[str, Type | Attribute]] = []
    for alias in filter(None, map(source.alias_named, names)):
        if alias.value and (isinstance(alias.value, ir.Location) if is_location else alias.span.end <= place.start):
            visible.append((alias.name, alias.value))
    for name, value in sorted(visible, key=lambda alias: constraint is not None and not constraint.allows(alias[1])):
        yield Completion(name, Kind.ALIAS, textwrap.shorten(str(value)[: 2 * _LONGEST_DETAIL], _LONGEST_DETAIL))


def _mnemonics(context: Context, prefix: str) -> list[str]:
    """Of the types or attributes of `!dialect` or `#dialect`."""
    dialect = context.load(prefix[1:])
    return sorted(dialect.facts["types" if prefix[0] == "!" else "attributes"]) if dialect else []


def _attrs_and_types(place: Place, sigil: str) -> Iterator[Completion]:
    """Before the dot: dialects, and the types or attributes of those in use."""
    context, typed, matches = place.chunk.context, place.word.typed, matcher(place.word.typed)
    dialect, dot, _ = typed.removeprefix(sigil).partition(".")
    for each in [dialect] if dot else dialects_nearby(place) if typed else ():
        kind, names = Kind.TYPE if sigil == "!" else Kind.ATTRIBUTE, set[str]()
        for release in with_newer(context):
            added = [name for name in _mnemonics(release, sigil + each) if name not in names]
            names.update(added)
            matching = filter(matches, (f"{sigil}{each}.{mnemonic}" for mnemonic in added))
            for definition in filter(None, map(release.attr_or_type_def, matching)):
                template = None if place.text_after.startswith("<") else instance_template(definition)
                yield Completion(definition.full_name, kind, lifetime_in(release, definition.full_name), template)
    if place.word.sigil and not dot:
        yield from dialect_completions(context, sigil)
