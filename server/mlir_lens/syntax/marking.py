"""Reads an item again, to learn where its types and attributes are written."""

import copy

from mlir_lens.ir import Attribute, Type
from mlir_lens.syntax.item_parser import ItemParser
from mlir_lens.syntax.source import Source
from mlir_lens.syntax.trail import Mark
from mlir_lens.syntax.tree import Body, Item
from mlir_lens.text.edits import Span


class _Marker(ItemParser):
    def __init__(self, source: Source, item: Item) -> None:
        super().__init__(source.text, source.context)
        self.marks = []
        self.default_dialect = item.body.default_dialect
        self._source = source
        self._bodies_by_start = {body.start: body for body in item.bodies}

    def alias(self, name: str, span: Span) -> Type | Attribute:
        definition = self._source.alias_named(name)
        if definition is None or definition.value is None:
            raise self.unreadable()
        return definition.value

    def body(self, *, is_inline: bool) -> Body:
        if (body := self._bodies_by_start.get(self.last_end)) is None:
            raise self.unreadable()
        self.advance(self.last_end + body.length)
        return copy.copy(body)  # the parser writes to the body that it is given


def marks_in(source: Source, item: Item) -> list[Mark]:
    """Inner ones come before those that hold them."""
    marker = _Marker(source, item)
    marker.advance(item.start)
    marker.item(is_top_level=item.body is source.root)
    return list(dict.fromkeys(marker.marks or ()))
