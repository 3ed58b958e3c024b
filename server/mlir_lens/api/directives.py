"""Fits a plug-in's functions to one use of a custom directive. What they give is held to the definition."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.api.parsers import Parsed, Parser, as_type, context_read_with
from mlir_lens.api.reading_back import TrialPrinter, require_same_op, require_same_values
from mlir_lens.api.results import checked
from mlir_lens.catalog.schema import Element, Parameter
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ir import Attribute, Block, Operation, Region, Show, Type, Unknowable, Value
from mlir_lens.ir.plugins import Plugin
from mlir_lens.passes.plugins.plain_values import attribute_for, attribute_in
from mlir_lens.syntax.formats.format_parser import arity_of, part_name
from mlir_lens.syntax.formats.format_printer import ends_plainly
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.grammars.op_parser import Mention, RegionSyntax, Use
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import Printer, Unprintable

Piece = str | Value | Type | Attribute | Region | Block

_Convert = Callable[[Parser, object], Any]
_PLAIN: dict[str, type] = {"integer": int, "boolean": bool, "string": str}
_MOST_PROVEN = 4096


def _listed(given: object) -> Sequence[object]:
    return given if isinstance(given, tuple) else checked(given, list)


def _attribute(op: OpSignature, name: str, p: Reader, given: object) -> Attribute | None:
    constraint = op.constraints[name]
    if given is None or (given is False and constraint.storage == "UnitAttr"):
        return None
    _require_room(given, DENSE_ARRAY_ELEMENTS.get(constraint.storage) or constraint.built, p)
    is_a_type = isinstance(given, str) and constraint.storage == "TypeAttr"
    return attribute_for(as_type(given, p) if is_a_type else given, constraint, None, context_read_with(p))


def _require_room(given: object, type: Type | None, p: Reader) -> None:
    """A number that is too large is a mistake in the text, and not in the plug-in."""
    if isinstance(type, ir.IntegerType):
        numbers = [each for each in (given if isinstance(given, list | tuple) else [given]) if isinstance(each, int)]
        if not all(-(1 << type.width - 1) <= each < 1 << type.width for each in numbers):
            raise p.error("integer value too large", p.last_end - 1)


def _for_part(op: OpSignature, argument: Element) -> _Convert:
    """From what the plug-in gives for an argument to what the format's parser stores."""
    is_type = argument[0] == "type"
    name = part_name(argument[1] if is_type else argument)
    if name in ("*attr-dict", "*prop-dict"):
        return lambda p, given: {
            checked(key, str): checked(each, Attribute) for key, each in checked(given, dict).items()
        }
    if name in op.attribute_slots:
        return lambda p, given: _attribute(op, name, p._p, given)
    is_region, is_block = (name in (f"*{kind}", *getattr(op, kind).index) for kind in ("regions", "successors"))

    def one(p: Parser, given: object) -> Any:
        if is_type:
            return as_type(given, p._p)
        return p._taken(given, RegionSyntax if is_region else Mention if is_block else Use)

    match arity_of(op, name):
        case "one" if not is_region:
            return one
        case "variadic":
            return lambda p, given: [one(p, each) for each in _listed(given)]
        case "nested":
            return lambda p, given: [[one(p, each) for each in _listed(group)] for group in _listed(given)]
    return lambda p, given: None if given is None else one(p, given)


def _for_parameter(definition: AttrOrTypeDef, parameter: Parameter) -> _Convert:
    kind = parameter["kind"]

    def one(p: Parser, given: object) -> Any:
        if kind == "type":
            return as_type(given, p._p)
        if kind == "enum":
            enum = definition.dialect.enums[parameter["of"]]
            if (number := enum.number(checked(given, str))) is None:
                raise ValueError(f"{given!r} is no case of ${parameter['name']}")
            return enum.spelling(number)
        if kind in ("attribute", "affine_map"):
            return attribute_in(given, context_read_with(p._p)) if isinstance(given, str) else checked(given, Attribute)
        if kind in _PLAIN:
            return _PLAIN[kind](checked(given, _PLAIN[kind]))
        hash(held := tuple(given) if isinstance(given, list) else given)  # instances are interned
        return held

    def convert(p: Parser, given: object) -> Any:
        if given is None and parameter.get("optional"):
            return definition.default_of(parameter)
        return tuple([one(p, each) for each in _listed(given)]) if parameter.get("is_list") else one(p, given)

    return convert


def _shown(read: object) -> object:
    """What an earlier part of the format has read, as a `ref` passes it."""
    if isinstance(read, Use | Mention | RegionSyntax):
        return Parsed(read)
    return list(map(_shown, read)) if isinstance(read, list) else dict(read) if isinstance(read, Mapping) else read


def _is_read(argument: Element) -> bool:
    return argument[0] not in ("ref", "word")


class DirectiveParser(NamedTuple):
    plugin: Plugin
    function: Callable[..., object]

    def _reading(self, converts: Sequence[_Convert]) -> Callable[..., tuple[Any, ...]]:
        def read(p: Parser, *inputs: object) -> tuple[Any, ...]:
            given = self.function(p, *map(_shown, inputs))
            if p._error:
                raise p._error
            values = [given] if len(converts) == 1 else _listed(() if given is None else given)
            if len(values) != len(converts):
                raise ValueError(f"it gave {len(values)} values for a directive with {len(converts)}")
            stored = tuple([convert(p, value) for convert, value in zip(converts, values, strict=True)])
            if p._unused:
                raise ValueError("it drops an operand, argument, region or successor that it has read")
            return stored

        guarded = self.plugin.guarded(read, None, ParseError, theirs=self.function)

        def parse(reader: Reader, *inputs: object) -> tuple[Any, ...]:
            if (stored := guarded(Parser(reader), *inputs)) is None:
                raise reader.unreadable()
            return stored

        return parse

    def for_op(self, op: OpSignature, arguments: Sequence[Element]) -> Callable[..., tuple[Any, ...]]:
        return self._reading([_for_part(op, each) for each in filter(_is_read, arguments)])

    def for_body(
        self, definition: AttrOrTypeDef, arguments: Sequence[Element], spell: Callable[..., str]
    ) -> Callable[..., tuple[Any, ...]]:
        """A type has no generic form to fall back on, so only what can be printed counts as read."""
        parameters = {f"${each['name']}": each for each in definition.parameters}
        read = self._reading([_for_parameter(definition, parameters[each]) for each in filter(_is_read, arguments)])

        reads_back = self.plugin.guarded(require_same_values, False, theirs=self.function)
        proven: set[object] = set()  # or each level of a nested type would double the work

        def parse(reader: Reader, *inputs: object) -> tuple[Any, ...]:
            stored = read(reader, *inputs)
            own, others = iter(stored), iter(inputs)
            try:
                text = spell(str, *[next(own if _is_read(each) else others) for each in arguments])
            except Unknowable:
                raise reader.unreadable() from None
            if (key := (text, stored, inputs)) not in proven:
                if reads_back(text, stored, reader, lambda again: read(again, *inputs)) is False:
                    raise reader.unreadable()
                if len(proven) >= _MOST_PROVEN:
                    proven.clear()
                proven.add(key)
            return stored

        return parse


def _pieces(given: object, *allowed: type) -> list[Piece]:
    pieces: list[Any] = [given] if isinstance(given, str) else list(checked(given, Iterable))  # type: ignore[type-abstract]
    for piece in pieces:
        if not isinstance(piece, allowed):
            raise TypeError(f"it gave {type(piece).__name__}, which cannot be printed here")
        if isinstance(piece, str) and not piece.isprintable():
            raise ValueError(f"it gave {piece!r}, which has a line break or a control character")
    return pieces


def _require_own(op: Operation, pieces: Sequence[Piece]) -> None:
    arguments = [each for region in op.regions for block in region.blocks[:1] for each in block.arguments]
    own = {*op.operands, *op.regions, *op.successors, *arguments}
    if any(isinstance(each, Value | Region | Block) and each not in own for each in pieces):
        raise ValueError("it gave a value, region or block that is not the op's")


def _parts_in(value: object) -> list[object]:
    return [each for inner in value for each in _parts_in(inner)] if isinstance(value, list) else [value]


class DirectivePrinter(NamedTuple):
    """The function runs to its end before anything is written."""

    plugin: Plugin
    function: Callable[..., object]

    def _of_op(self, op: Operation, arguments: Sequence[Element], values: Sequence[object]) -> list[Piece]:
        pieces = _pieces(self.function(*values), str, Value, Type, Attribute, Region, Block)
        _require_own(op, pieces)
        read = _parts_in([value for argument, value in zip(arguments, values, strict=True) if _is_read(argument)])
        needed = {
            each for each in read if isinstance(each, Value | Block) or (isinstance(each, Region) and each.blocks)
        }
        if not needed.issubset(pieces):
            raise ValueError("it leaves an operand, region or successor out")
        return pieces

    def for_op(self, arguments: Sequence[Element]) -> Callable[..., None]:
        guarded = self.plugin.guarded(self._of_op, None, theirs=self.function)
        reads_back = self.plugin.guarded(require_same_op, False, Unprintable, theirs=self.function)

        def write(p: Printer, op: Operation, *values: object) -> None:
            if (pieces := guarded(op, arguments, values)) is None:
                raise Unprintable
            if not isinstance(p, TrialPrinter) and reads_back(op) is False:
                raise Unprintable
            for piece in pieces:
                if isinstance(piece, Region):
                    are_named = bool(piece.blocks) and set(piece.entry.arguments).issubset(pieces)
                    p.region(piece, entry_arguments=not are_named, terminators=not ends_plainly(piece))
                elif isinstance(piece, Block):
                    p.successor(piece)
                else:
                    p.write(
                        piece
                        if isinstance(piece, str)
                        else p.name(piece)
                        if isinstance(piece, Value)
                        else p.show(piece)
                    )

        return write

    def for_body(self) -> Callable[..., str]:
        guarded = self.plugin.guarded(
            lambda *values: _pieces(self.function(*values), str, Type, Attribute), None, theirs=self.function
        )

        def spell(show: Show, *values: object) -> str:
            if (pieces := guarded(*values)) is None:
                raise Unknowable
            return "".join(show(each) if isinstance(each, Type | Attribute) else str(each) for each in pieces)

        return spell
