"""Reads an item again, to learn where its types and attributes are written."""

import copy
import re
from collections.abc import Iterable
from contextlib import suppress

from mlir_lens.ir import Attribute, FunctionType, Interned, Show, Type
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, ParseError
from mlir_lens.syntax.grammars.trail import Mark
from mlir_lens.syntax.tree.item_parser import ItemParser
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, LabelItem, OpItem
from mlir_lens.syntax.tree.source import Source
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

_MAY_START_A_VALUE = re.compile(rf"{STRING_PATTERN}|//|(?<![\w$.%@^])(?:[#!]|(?:tensor|memref|vector)<)")


class Rereader(ItemParser):
    def __init__(self, source: Source, item: Item, window: Span | None = None, context: Context | None = None) -> None:
        """Given `window`, it sees only that part of the text, and counts from the start of that."""
        super().__init__(source.pieces.slice(*window) if window else source.text, context or source.context)
        self.marks = []
        self.default_dialect = item.body.default_dialect
        self._source = source
        self._bodies_by_start = {body.start - (window.start if window else 0): body for body in item.bodies}

    def alias(self, name: str, span: Span) -> Type | Attribute:
        definition = self._source.alias_named(name)
        if definition is None or definition.value is None:
            raise self.unreadable()
        return definition.value

    def item(self, *, is_top_level: bool, is_inline: bool = False) -> Item:
        """Under another release, recovery may come upon a region where the item has none."""
        start = self.pos
        try:
            return super().item(is_top_level=is_top_level, is_inline=is_inline)
        except ParseError:
            broken = Item()
            broken.traces = (Diagnostic(Span(0, self.pos - start), "unexpected region"),)
            return broken

    def body(self, *, is_inline: bool) -> Body:
        if (body := self._bodies_by_start.get(self.last_end)) is None:
            raise self.unreadable()
        self.advance(self.last_end + body.length)
        return copy.copy(body)  # the parser writes to the body that it is given


def marks_in(source: Source, item: Item) -> list[Mark]:
    """Inner ones come before those that hold them."""
    if not isinstance(item, OpItem | LabelItem | AliasItem):
        return []
    start, end = item.span
    origin = source.pieces.whole_lines(start, start).start
    marker = Rereader(source, item, Span(origin, end))
    marker.advance(start - origin)
    marker.item(is_top_level=item.body is source.root)
    return [Mark(span.shifted(origin), value, alias) for span, value, alias in dict.fromkeys(marker.marks or ())]


def marks_around(source: Source, item: Item, offset: int) -> list[Mark]:
    """Those of the item. Of an op in unknown syntax, those of the type or attribute that is written at `offset`."""
    if not (isinstance(item, OpItem) and item.op.is_opaque):
        return marks_in(source, item)
    line = source.pieces.whole_lines(offset, offset)
    window = Span(max(line.start, item.start), min(line.end, item.span.end))
    reader = Rereader(source, item, window)
    for found in _MAY_START_A_VALUE.finditer(reader.text):
        if found.start() > offset - window.start or found[0] == "//":
            break
        if found[0][0] != '"' and found.start() >= reader.last_end:
            reader.marks = []
            reader.advance(found.start())
            with suppress(ParseError):
                reader.attribute() if found[0] == "#" else reader.type()
                if reader.last_end > offset - window.start:
                    return [mark._replace(span=mark.span.shifted(window.start)) for mark in dict.fromkeys(reader.marks)]
    return marks_in(source, item)


def read_under(context: Context, source: Source, item: Item) -> Item | None:
    """What that release makes of the item's own text. None where it cannot read it, or would lose a part of it."""
    start, end = item.span
    origin = source.pieces.whole_lines(start, start).start
    reader = Rereader(source, item, Span(origin, end), context)
    reader.marks, reader.heeds_doubts = None, True
    reader.advance(start - origin)
    other = reader.item(is_top_level=item.body is source.root)
    is_broken = any(isinstance(trace, Diagnostic) for trace in other.traces)
    return None if is_broken or other.length != item.length else other


def outermost_types(marks: Iterable[Mark]) -> set[Type]:
    """Those that are no part of another type, other than of a function's."""
    found, covered = set(), 0
    for span, value, _ in sorted(marks, key=lambda mark: (mark.span.start, -mark.span.end)):
        if isinstance(value, Type) and span.start >= covered:
            found.add(value)
            covered = covered if isinstance(value, FunctionType) else span.end
    return found


def show_with_aliases(marks: Iterable[Mark]) -> Show:
    """Spells types and attributes with the aliases that the marked text uses."""
    aliases: dict[object, str] = {mark.value: mark.alias for mark in marks if mark.alias}

    def show(value: Interned) -> str:
        return aliases.get(value) or value.render(show)

    return show if aliases else str
