"""What follows an op's name, made from its declarative format or else taken from snippets.toml."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from mlir_lens import releases
from mlir_lens.catalog.schema import Element
from mlir_lens.dialects.common.functions import SIGNATURE_ATTRIBUTES
from mlir_lens.document import Chunk
from mlir_lens.ide.completion.samples import attribute_template, enum_keywords, enum_spellings, sample_type
from mlir_lens.ide.completion.templates import (
    BODY,
    Hole,
    Template,
    choice,
    filled,
    handwritten,
    holes_of,
    listed,
    parse_template,
    with_defaults,
)
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.formats.attr_or_type_format import variables_in
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.format_parser import arity_of, is_flag, part_name
from mlir_lens.syntax.formats.format_types import type_key
from mlir_lens.syntax.formats.property_lists import refused_in_dictionary
from mlir_lens.syntax.formats.spacing import Spacing, UnreadableFormat

Pieces = Iterator[str | Hole]

_FOR_EACH_RESULT = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)


def is_declarative(op: OpDefinition) -> bool:
    return "syntax" in op.facts and not hooks.CustomParser.of(op)


@memoized()
def op_template(op: OpDefinition, *, with_options: bool = False) -> Template | None:
    """None where its syntax is not known. `with_options` is for signatures: it adds the optional parts, as `(...)?`."""
    template = _template(op, with_options)
    defaults = _by_name("defaults").get(op.hook_name, {})
    return template and with_defaults(template, {_hole_named(template, key): text for key, text in defaults.items()})


def _hole_named(template: Template, key: str) -> str:
    """The name of an operand stands for its type."""
    return type_key(key) if any(hole.name == type_key(key) for hole in holes_of(template)) else key


def template_with_results(op: OpDefinition, count: int) -> Template | None:
    """For an op that has results only in another form than its usual one."""
    if (written := _by_name("with_results").get(op.hook_name)) is None:
        return None
    numbers = [str(at + 1) if count > 1 else "" for at in range(count)]
    return parse_template(
        _FOR_EACH_RESULT.sub(lambda each: ", ".join(each[1].replace("#", n) for n in numbers), written)
    )


def _template(op: OpDefinition, with_options: bool) -> Template | None:
    if not (with_options and is_declarative(op)) and (written := _written(op)) is not None:
        template = parse_template(written)
        if op.release == releases.BASE or _is_readable(op, template):
            return template
    if not is_declarative(op):
        return None
    try:
        template = tuple(filter(None, _Writer(op, with_options).elements(op.facts["syntax"])))
    except UnreadableFormat:
        return None
    return (" ", *template) if template and isinstance(template[0], Hole) else template


def _is_readable(op: OpDefinition, template: Template) -> bool:
    """The written snippets are for the base release, and another may have changed the syntax."""
    chunk = Chunk(f'"snippet.place"() ({{\n{op.name}{filled(template)}\n}}) : () -> ()', op.context)
    chunk.read_all()
    return not chunk.source.broken


@cache
def _by_name(section: str) -> dict[str, Any]:
    return {name: entry for names, entry in handwritten(section).items() for name in names.split()}


def _written(op: OpDefinition) -> str | None:
    name = op.hook_name
    snippets: dict[str, str] = _by_name("ops")
    if name in snippets:
        return snippets[name]
    patterns = (key for key in snippets if "*" in key and hooks.CustomParser.of(op) and fnmatchcase(name, key))
    return next((snippets[key] for key in patterns), None)


def attributes_in_format(op: OpDefinition) -> set[str]:
    """Those that do not belong in its dictionary."""
    if is_declarative(op):
        return set(variables_in(op.facts["syntax"]))
    return set(SIGNATURE_ATTRIBUTES if "FunctionOpInterface" in op.traits else ())


def _bare_cases(constraint: Constraint) -> dict[str, str]:
    enum, allowed = constraint.enum, enum_spellings(constraint, is_in_format=False)
    keywords = zip(enum.cases, enum_keywords(enum), strict=True) if enum else ()
    return {case: keyword for case, keyword in keywords if case in allowed}


def _holds(whole: Element, element: Element) -> bool:
    return whole == element or (isinstance(whole, list) and any(_holds(inner, element) for inner in whole))


def cases_of(op: OpDefinition, name: str) -> dict[str, str]:
    """By keyword, how its format writes each case of that attribute."""
    if _holds(op.facts.get("syntax", []), ["enum", f"${name}"]):
        return _bare_cases(op.constraints[name])
    return enum_spellings(op.constraints[name], is_in_format=True)


def directive_subject(arguments: list[Element]) -> str:
    """The part that a custom directive is about."""
    written = [argument for argument in arguments if isinstance(argument, str)]
    return part_name(written[0]) if written else type_key(next(variables_in(arguments), ""))


class _Writer:
    def __init__(self, op: OpDefinition, with_options: bool) -> None:
        self._op = op
        self._with_options = with_options
        self._spacing = Spacing()
        self._operands: list[str] = []
        """Those written so far."""

    def elements(self, elements: list[Element]) -> Pieces:
        for element in elements:
            yield from self._element(element)

    def _element(self, element: Element) -> Pieces:
        match element:
            case str() if not element.startswith("$"):
                yield self._spacing.literal(element) + element
            case ["space", text]:
                yield self._spacing.whitespace(text.replace("\n", " "))
            case ["attr-dict" | "attr-dict-with-keyword" as directive]:
                yield from self._dictionary(" attributes {" if directive != "attr-dict" else " {")
            case ["prop-dict"]:
                yield from self._properties()
            case ["enum", part]:
                yield from self._spaced(iter([choice(name := part_name(part), cases_of(self._op, name).values())]))
            case ["type", part] | ["qualified", ["type", part]]:
                yield from self._spaced(self._types(part_name(part)))
            case ["functional-type", inputs, results]:
                yield self._spacing.variable() + "("
                yield from self._types(part_name(inputs))
                types = list(self._types(part_name(results)))
                yield from (") -> ", *types) if len(types) == 1 else (") -> (", *types, ")")
            case ["optional", then, _, _] if not self._with_options and self._types_an_operand(then):
                yield from self.elements(then)
            case ["optional", then, otherwise, _]:
                yield from self._option(then) if self._with_options else ()
                yield from self.elements(otherwise)
            case ["oilist", *clauses]:
                for clause in clauses if self._with_options else ():
                    yield from self._option(clause)
            case ["custom", name, *arguments]:
                yield from self._directive(name, arguments)
            case ["qualified", part] | part:
                yield from () if is_flag(self._op, part) else self._spaced(self._variable(part_name(part)))

    def _types_an_operand(self, elements: list[Element]) -> bool:
        """Such a group is no longer optional once the operand is written."""
        return any(["type", f"${name}"] in elements for name in self._operands)

    def _spaced(self, pieces: Pieces) -> Pieces:
        if written := list(pieces):
            yield self._spacing.variable()
            yield from written

    def _option(self, elements: list[Element]) -> Pieces:
        self._spacing.literal("(")
        yield " ("
        yield from self.elements(elements[elements[0][0] == "space" :])
        self._spacing.variable()
        yield ")?"

    def _unwritten(self) -> list[str]:
        """The attributes that the op needs and its format leaves out."""
        op, written = self._op, attributes_in_format(self._op)
        needed = [
            name
            for name, slot in op.attribute_slots.items()
            if not slot.get("optional") and "default" not in slot and name not in written
        ]
        segments = {slot.get("segments") for slot in op.facts.get("operands", ())}
        return [name for name in needed if name not in segments and op.constraints[name].storage != "UnitAttr"]

    def _properties(self) -> Pieces:
        op = self._op
        needed = self._unwritten() if op.facts.get("strict_properties") else []
        for at, name in enumerate(needed):
            yield f"{', ' if at else ' <'}{name} = "
            if (constraint := op.constraints[name]).enum:
                yield choice(name, _bare_cases(constraint).values())
            else:
                yield from attribute_template(name, constraint, op.context, is_in_format=True)
        if needed:
            self._spacing.variable()
            yield ">"

    def _dictionary(self, opener: str) -> Pieces:
        op = self._op
        needed = [name for name in self._unwritten() if name not in refused_in_dictionary(op)]
        for at, name in enumerate(needed):
            yield f"{', ' if at else opener}{name} = "
            yield from attribute_template(name, op.constraints[name], op.context, is_in_format=False)
        if needed:
            self._spacing.variable()
            yield "}"

    def _variable(self, name: str) -> Pieces:
        op, arity = self._op, arity_of(self._op, name)
        if name in op.attribute_slots:
            yield from attribute_template(name, op.constraints[name], op.context, is_in_format=True)
        elif name in op.regions.index or name == "*regions":
            yield from ("{\n\t", BODY, "\n}")
        elif name in op.successors.index or name == "*successors":
            yield Hole(name, f"^{name.lstrip('*')}")
        elif name == "*operands":
            yield from listed([list(self._variable(each)) for each in self._needed_operands()])
        else:
            self._operands.append(name)
            spelled = f"%{name.partition('#')[0]}"
            hole = Hole(name, spelled, label=spelled + "..." * (arity in ("variadic", "nested")))
            yield from ("(", hole, ")") if arity == "nested" else (hole,)

    def _needed_operands(self) -> list[str]:
        return [group.name for group in self._op.operands.all if group.arity != "optional"]

    def _types(self, name: str) -> Pieces:
        op = self._op
        if name == "*operands":
            names = [each for each in op.operands.index if each in self._operands]
        elif name == "*results":
            names = [group.name for group in op.results.all if group.arity != "optional" or len(op.results.all) == 1]
        else:
            names = [name]
        yield from listed([self._type(each) for each in names])

    def _type(self, name: str) -> list[str | Hole]:
        default = sample_type(self._op.context, self._op.constraints[name])
        hole = Hole(type_key(name), default, label=f"type({name.partition('#')[0]})")
        return ["(", hole, ")"] if arity_of(self._op, name) == "nested" else [hole]

    def _directive(self, name: str, arguments: list[Element]) -> Pieces:
        """A directive's snippet calls its subject `it`."""
        snippets = handwritten("directives")
        keys = (f"{name}.Paren" if ["word", "Paren"] in arguments else "", f"{self._op.dialect}.{name}", name)
        if self._op.directive(hooks.FittedDirectiveParser, name):
            subject = directive_subject(arguments)
            yield from self._spaced(iter([Hole(subject, "", label=subject or name)]))
            return
        if (written := next((snippets[key] for key in keys if key in snippets), None)) is None:
            raise UnreadableFormat
        is_optional, subject = written.endswith("?"), directive_subject(arguments)
        if not written or (is_optional and not self._with_options):
            return
        space = self._spacing.variable()
        yield " (" if is_optional else space
        for piece in parse_template(written.removesuffix("?")):
            if isinstance(piece, Hole) and piece.name == "it":
                piece = piece._replace(name=subject, label=subject)
            yield piece
        yield ")?" * is_optional
