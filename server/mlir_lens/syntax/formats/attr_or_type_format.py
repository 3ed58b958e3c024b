"""Compiles the declarative format of a type or attribute into a parser and a printer."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.schema import Element, Parameter
from mlir_lens.catalog.terms import is_instance
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ir import Show, Unknowable
from mlir_lens.ir.attributes import quote
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.spacing import Spacing, UnreadableFormat, is_keyword
from mlir_lens.syntax.grammars import affine_grammar
from mlir_lens.syntax.grammars.attribute_grammar import parse_dense_array
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef, BodySyntax
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import spell_stripped

Values = dict[str, Any]


class _Piece(NamedTuple):
    parse: Callable[[Reader, Values], object]
    spell: Callable[[Show, Values], str]


class _Field(NamedTuple):
    """The syntax of one parameter."""

    parse: Callable[[Reader], Any]
    spell: Callable[[Show, Any], str]


def variables_in(element: Element) -> Iterator[str]:
    if isinstance(element, list):
        for inner in element:
            yield from variables_in(inner)
    elif isinstance(element, str) and element.startswith("$"):
        yield element[1:]


def _starts_field(p: Reader) -> bool:
    return p.text[p.pos : p.pos + 1] not in ">)]},:"


def _boolean(p: Reader) -> bool:
    return bool(p.integer())


def _in_brackets(items: _Piece) -> _Piece:
    """A list in a struct, whose commas would otherwise swallow the next member."""

    def parse(p: Reader, values: Values) -> None:
        p.expect("[")
        if p.at("]"):
            raise p.wrong_token("expected attribute value")
        items.parse(p, values)
        p.expect("]")

    return _Piece(parse, lambda show, values: f"[{items.spell(show, values)}]")


def compile_body(definition: AttrOrTypeDef) -> BodySyntax | None:
    """None where we cannot read it."""
    parse, spell = definition.hook(hooks.ParametersParser), definition.hook(hooks.ParametersPrinter)
    if parse and spell:
        return BodySyntax(parse, spell)
    try:
        format = None if definition.facts.get("handwritten_syntax") else _Format(definition)
    except UnreadableFormat:
        return None
    return BodySyntax(format.parse, format.spell) if format else None


class _Format:
    def __init__(self, definition: AttrOrTypeDef) -> None:
        self._definition = definition
        self._parameters = {parameter["name"]: parameter for parameter in definition.parameters}
        self._defaults = {name: definition.default_of(parameter) for name, parameter in self._parameters.items()}
        self._spacing = Spacing()
        self._required: set[str] = set()
        """Optional parameters that must be there once their group has begun."""
        self._whole = self._sequence(definition.facts.get("syntax", []))

    def parse(self, p: Reader) -> list[Any]:
        values = dict(self._defaults)
        self._whole.parse(p, values)
        return list(values.values())

    def spell(self, show: Show, *values: Any) -> str:
        return self._whole.spell(show, dict(zip(self._parameters, values, strict=True)))

    def _is_present(self, name: str, values: Values) -> bool:
        return not self._parameters[name].get("optional") or values[name] != self._defaults[name]

    def _sequence(self, elements: list[Element]) -> _Piece:
        pieces = [self._piece(element) for element in elements]
        return _Piece(
            lambda p, values: [piece.parse(p, values) for piece in pieces],
            lambda show, values: "".join(piece.spell(show, values) for piece in pieces),
        )

    def _piece(self, element: Element) -> _Piece:
        match element:
            case ["space", text]:
                space = self._spacing.whitespace(text).strip("\n")
                return _Piece(lambda p, values: None, lambda show, values: space)
            case ["optional", then, otherwise, anchor]:
                return self._optional(then, otherwise, anchor)
            case ["struct", *members]:
                return self._struct(members)
            case ["custom", name, *arguments]:
                return self._spaced(self._directive(name, arguments))
            case ["params"]:
                return self._spaced(self._list(self._all_parameters()))
            case str() if not element.startswith("$"):
                text = self._spacing.literal(element) + element
                expect = "expect_keyword" if is_keyword(element) else "expect"
                return _Piece(lambda p, values: getattr(p, expect)(element), lambda show, values: text)
        return self._spaced(self._variable(element))

    def _spaced(self, piece: _Piece) -> _Piece:
        space = self._spacing.variable()
        return _Piece(piece.parse, lambda show, values: (text := piece.spell(show, values)) and space + text)

    def _all_parameters(self) -> list[Element]:
        return [f"${name}" for name, parameter in self._parameters.items() if parameter["kind"] != "self_type"]

    def _variable(self, element: Element) -> _Piece:
        if isinstance(element, list) and element[0] != "qualified":
            raise UnreadableFormat
        (name,) = variables_in(element)
        parameter = self._parameters[name]
        field = self._field(parameter, is_qualified=isinstance(element, list))

        def parse(p: Reader, values: Values) -> None:
            if not parameter.get("optional") or name in self._required or _starts_field(p):
                values[name] = field.parse(p)

        return _Piece(
            parse, lambda show, values: field.spell(show, values[name]) if self._is_present(name, values) else ""
        )

    def _list(self, elements: list[Element]) -> _Piece:
        pieces = [self._variable(element) for element in elements]
        optional = [self._parameters[element[1:]].get("optional") for element in elements]

        def parse(p: Reader, values: Values) -> None:
            for at, piece in enumerate(pieces):
                if at and all(optional[at:]) and not p.at(","):
                    return
                if at:
                    p.expect(",")
                piece.parse(p, values)

        return _Piece(
            parse, lambda show, values: ", ".join(filter(None, (each.spell(show, values) for each in pieces)))
        )

    def _struct(self, members: list[Element]) -> _Piece:
        members = self._all_parameters() if members == [["params"]] else members
        pieces = {
            next(variables_in(member)): self._directive(member[1], member[2:])
            if member[0] == "custom"
            else self._variable(member)
            for member in members
        }
        for member in members[:-1] if self._definition.dialect.release >= 23 else ():
            parameter = self._parameters[name := next(variables_in(member))]
            if member[0] != "custom" and parameter.get("is_list") and parameter["kind"] != "custom":
                pieces[name] = _in_brackets(pieces[name])
        required = [name for name in pieces if not self._parameters[name].get("optional")]
        space = self._spacing.variable()

        def parse(p: Reader, values: Values) -> None:
            seen: set[str] = set()
            while (seen or required or p.peek_keyword()) and len(seen) < len(pieces):
                start = p.pos
                if (key := p.optional_keyword()) is None:
                    raise p.error("expected a parameter name in struct")
                p.expect("=")
                if key not in pieces or key in seen:
                    raise p.misspelt(f"duplicate or unknown struct parameter name: {key}", start, pieces.keys() - seen)
                seen.add(key)
                pieces[key].parse(p, values)
                if len(required) == len(pieces) > len(seen):
                    p.expect(",")
                elif len(seen) == len(pieces) or not p.accept(","):
                    break
            if missing := [name for name in required if name not in seen]:
                raise p.error(f"struct is missing required parameter: {missing[0]}")

        def spell(show: Show, values: Values) -> str:
            present = (name for name in pieces if self._is_present(name, values))
            return space + ", ".join(f"{name} = {pieces[name].spell(show, values)}" for name in present)

        return _Piece(parse, spell)

    def _optional(self, then: list[Element], otherwise: list[Element], anchor: int) -> _Piece:
        first = next(element for element in then if element[0] != "space")
        anchored = (then + otherwise)[anchor]
        anchored = [each for each in anchored if each[0] != "ref"] if anchored[0] == "custom" else anchored
        names = list(
            variables_in(
                self._all_parameters() if ["params"] in (anchored, anchored[1:2] and anchored[1]) else anchored
            )
        )
        self._required.update(names if isinstance(anchored, str) and anchored != first else ())
        present, absent = self._sequence(then), self._sequence(otherwise)

        def starts(p: Reader) -> bool:
            if not isinstance(first, str) or first.startswith("$"):
                return _starts_field(p)
            return p.peek_keyword() == first if is_keyword(first) else p.at(first)

        def spell(show: Show, values: Values) -> str:
            is_set = any(values[name] != self._defaults[name] for name in names)
            return (present if is_set == (anchor < len(then)) else absent).spell(show, values)

        return _Piece(lambda p, values: (present if starts(p) else absent).parse(p, values), spell)

    def _directive(self, name: str, arguments: list[Element]) -> _Piece:
        keys = f"{self._definition.dialect.name}.{name}", name
        definition = self._definition
        write = definition.hook(hooks.ParameterDirectivePrinter, *keys)
        fit = definition.hook(hooks.FittedParameterParser, *keys)
        read = fit(definition, arguments, write) if fit else definition.hook(hooks.ParameterDirectiveParser, *keys)
        if read is None or write is None:
            raise UnreadableFormat
        outputs = [argument[1:] for argument in arguments if isinstance(argument, str)]

        def value_of(argument: Element, values: Values) -> Any:
            return argument[1] if argument[0] == "word" else values[next(variables_in(argument))]

        def parse(p: Reader, values: Values) -> None:
            inputs = [value_of(argument, values) for argument in arguments if not isinstance(argument, str)]
            values.update(zip(outputs, read(p, *inputs), strict=True))

        return _Piece(parse, lambda show, values: write(show, *(value_of(each, values) for each in arguments)))

    # Parameters

    def _field(self, parameter: Parameter, *, is_qualified: bool) -> _Field:
        definition = self._definition
        if parameter["kind"] == "custom":
            keys = [f"{owner}.{parameter['name']}" for owner in (definition.full_name, definition.dialect.name)]
            read = definition.hook(hooks.CustomParameterParser, *keys)
            if read and (write := definition.hook(hooks.CustomParameterPrinter, *keys)):
                return _Field(read, write)
        item = self._item(parameter, is_qualified)
        if not parameter.get("is_list"):
            return item
        return _Field(
            lambda p: tuple(p.separated(lambda: item.parse(p))) if _starts_field(p) else (),
            lambda show, values: ", ".join(item.spell(show, value) for value in values),
        )

    def _item(self, parameter: Parameter, is_qualified: bool) -> _Field:
        match parameter["kind"]:
            case "integer":
                return _Field(lambda p: p.integer(), lambda show, value: str(value))
            case "boolean":
                return _Field(_boolean, lambda show, value: "true" if value else "false")
            case "string":
                return _Field(lambda p: p.string(), lambda show, value: quote(value))
            case "affine_map":
                return _Field(affine_grammar.parse_map_or_set, lambda show, value: value.spell())
            case "enum":
                return self._enum(parameter)
            case "type" | "attribute":
                return self._nested(parameter, is_qualified)
        raise UnreadableFormat

    def _enum(self, parameter: Parameter) -> _Field:
        enum = self._definition.dialect.enums[parameter["of"]]
        complaint = None
        if not self._definition.facts.get("is_enum"):
            complaint = f"expected one of [{', '.join(enum.cases)}] for {enum.facts['summary']}, got: {{}}"

        def spell(show: Show, value: str) -> str:
            parts = enum.split(value) if self._definition.facts.get("is_enum") else [value]
            return value if all(part.replace(".", "_").isidentifier() for part in parts) else quote(value)

        return _Field(lambda p: p.enum(enum, complaint), spell)

    def _nested(self, parameter: Parameter, is_qualified: bool) -> _Field:
        class_name = parameter["of"]
        is_type = parameter["kind"] == "type"
        is_stripped = not is_qualified and (class_name[0] in "!#" or class_name in DENSE_ARRAY_ELEMENTS)

        def parse(p: Reader) -> Any:
            start = p.pos
            if is_stripped and not p.at("!" if is_type else "#"):
                if class_name in DENSE_ARRAY_ELEMENTS:
                    return parse_dense_array(p, DENSE_ARRAY_ELEMENTS[class_name])
                if (definition := p.context.attr_or_type_def(class_name)) and definition.has_body:
                    return definition.parse_stripped(p)
                if definition and not definition.is_readable:
                    raise p.unreadable()
            value = p.type() if is_type else p.attribute()
            try:
                fits = is_instance(value, class_name, self._definition.dialect)
            except Unknowable:
                fits = True
            if not fits:
                raise p.error(f"invalid kind of {parameter['kind']} specified", start)
            return value

        def spell(show: Show, value: ir.Type | ir.Attribute) -> str:
            return spell_stripped(value, show) if is_stripped else show(value)

        return _Field(parse, spell)
