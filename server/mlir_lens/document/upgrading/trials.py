"""Reads the new text of one item under the later release, to see whether it says what is meant."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress

from mlir_lens.checks.retired.rules import BODY
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.ir.kinds import OpKind
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.printing.printer import Naming
from mlir_lens.syntax.tree.item_parser import ItemParser
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, OpItem, Reading
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

Aliases = Mapping[str, Type | Attribute | None]


class Trial(ItemParser):
    """In its text, `BODY` stands for the inside of a region."""

    def __init__(self, text: str, context: Context, aliases: Aliases, bodies: Sequence[Body] = ()) -> None:
        super().__init__(text, context)
        self.heeds_doubts = True
        self._aliases, self._unread = aliases, iter(bodies)

    def alias(self, name: str, span: Span) -> Type | Attribute:
        if (value := self._aliases.get(name)) is None:
            raise self.unreadable()
        return value

    def body(self, *, is_inline: bool) -> Body:
        if not self.text.startswith(BODY, self.pos) or (body := next(self._unread, None)) is None:
            raise self.unreadable()
        self.advance(self.pos + 1)
        return copy.copy(body)  # the parser writes to the body that it is given

    def term_at(self, start: int) -> Type | Attribute | None:
        """It ends at `last_end`."""
        self.advance(start)
        with suppress(ParseError):
            return self.type() if self.text[start] == "!" else self.attribute()
        return None


def read_in_place_of(item: Item, text: str, context: Context, aliases: Aliases) -> Item | None:
    trial = Trial(text, context, aliases, item.bodies)
    trial.default_dialect = item.body.default_dialect
    read = trial.item(is_top_level=isinstance(item, AliasItem))
    is_broken = any(isinstance(trace, Diagnostic) for trace in read.traces)
    return None if is_broken or trial.pos < len(text) else read


def _stated(kind: OpKind, attributes: Mapping[str, Attribute]) -> dict[str, Attribute]:
    implied, defaults = kind.implied, kind.defaults
    return {name: each for name, each in attributes.items() if each not in (implied.get(name), defaults.get(name))}


def says(read: Item | None, op: Operation, naming: Naming) -> bool:
    """Whether the item stands for the op, apart from what lies in its regions."""
    if not isinstance(read, OpItem) or (form := read.form).reading is Reading.TOLERANT:
        return False
    if form.kind.name != op.name or (op.kind.is_registered and form.kind.release != op.kind.release):
        return False
    if form.result_types != op.result_types or tuple(each.type for each in form.operands) != op.operand_types:
        return False
    if form.attributes != op.attributes and _stated(op.kind, form.attributes) != _stated(op.kind, op.attributes):
        return False
    for use, value in zip(form.operands, op.operands, strict=True):
        stem, _, number = naming.value(value).partition("#")
        if (read.names[use.slot], use.number) != (stem, int(number or 0)):
            return False
    for written, region in zip(form.regions, op.regions, strict=False):
        arguments = region.entry.arguments if written.arguments and region.blocks else ()
        meant = [(naming.value(each), each.type) for each in arguments]
        if meant and meant != [(read.names[slot], type) for slot, type in written.arguments]:
            return False
    return len(form.regions) == len(op.regions) and (bool(form.result_counts) or not _is_used(op))


def _is_used(op: Operation) -> bool:
    return any(result.is_used for result in op.results)
