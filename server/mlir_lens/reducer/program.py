"""One version of the text: its errors, its size, and where its ops, values and symbols are written."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.document import Chunk, problems, programs
from mlir_lens.document.scopes import as_guess
from mlir_lens.document.splitting import chunk_spans
from mlir_lens.document.walking import bodies_of, name_starts, own_spans
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.reducer.brackets import Piece, pieces_in, rows_in
from mlir_lens.releases import BY_PREFERENCE
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, LabelItem, OpItem, Reading
from mlir_lens.text.edits import Edit, Span

_MEMBER = re.compile(r"(?:#\d+)?")
_DECLARES = re.compile(r"\s*[:=]")


@dataclass(eq=False)
class Written:
    """An item with its place in the whole text."""

    item: Item
    span: Span
    text: str = field(repr=False)
    """The whole one."""
    parent: "WrittenOp | None"

    @cached_property
    def row(self) -> list[Piece]:
        return pieces_in(self.text, own_spans(self.item, self.span.start))

    @cached_property
    def name_spans(self) -> list[Span]:
        starts = name_starts(self.item, self.span.start)
        return [Span(start, start + len(name)) for start, name in zip(starts, self.item.names, strict=True)]


@dataclass(eq=False)
class WrittenOp(Written):
    item: OpItem
    depth: int = 0
    children: list["WrittenOp"] = field(default_factory=list)
    operands: list["Use"] = field(default_factory=list)

    @property
    def op(self) -> Operation:
        return self.item.op

    @property
    def is_generic(self) -> bool:
        return self.item.form.reading is Reading.GENERIC

    @property
    def is_function(self) -> bool:
        """An unknown op that has a name may be one."""
        op = self.op
        return op.has_trait("FunctionOpInterface") or (not op.kind.is_registered and self.symbol is not None)

    @cached_property
    def symbol(self) -> str | None:
        properties = self.op.attributes.get(ir.kinds.UNREGISTERED_PROPERTIES)
        name = dict(properties.entries).get("sym_name") if isinstance(properties, ir.DictionaryAttr) else None
        return name.value if isinstance(name, ir.StringAttr) else self.op.symbol_name

    @property
    def is_terminator(self) -> bool:
        """An unknown op is taken for one where its block needs one."""
        op, parent = self.op, self.parent
        if op.kind.is_registered or op.successors:
            return op.has_trait("IsTerminator") or bool(op.successors)
        may_be = op.raw_next is None and not op.results and not op.regions and self.symbol is None
        return may_be and parent is not None and not parent.op.has_trait("NoTerminator")

    def walk(self) -> Iterator["WrittenOp"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def outwards(self) -> Iterator["WrittenOp"]:
        written: WrittenOp | None = self
        while written:
            yield written
            written = written.parent


class Use(NamedTuple):
    user: WrittenOp
    span: Span
    value: Value
    stated: ir.Type


class Program:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.chunks = [Chunk(text[start:end], context, start) for start, end in chunk_spans(text)]

    @cached_property
    def errors(self) -> Counter[str]:
        """Their messages without numbers, since an error is still the same one after a shape has shrunk."""
        return Counter(
            re.sub(r"\d+", "0", error.message)
            for chunk in self.chunks
            for error in (*problems.syntax_errors(chunk), *programs.verification_errors(chunk))
        )

    @cached_property
    def unread(self) -> Counter[str]:
        items = (item for chunk in self.chunks for item in chunk.source.root.walk())
        return Counter(item.op.name for item in items if isinstance(item, OpItem) and item.op.is_opaque)

    def is_as_sound_as(self, other: "Program") -> bool:
        """An op that we can no longer read may get no error, but is likely to be malformed."""
        return not (self.errors - other.errors or self.unread - other.unread)

    def under_one_release(self) -> "Program":
        """Or else a change could leave a text that only some other release accepts."""
        if self.context.is_named:
            return self
        readings = (Program(self.text, self.context.under(release)) for release in BY_PREFERENCE)
        return next((reading for reading in readings if not reading.errors), self)

    @cached_property
    def size(self) -> tuple[int, int, int, str]:
        """Each step makes it smaller, so a search ends."""
        items = [item for chunk in self.chunks for item in chunk.source.root.walk()]
        return len(items), sum(len(item.names) for item in items), len(self.text), self.text

    @cached_property
    def items(self) -> list[Written]:
        """In the order of the text."""
        found: list[Written] = []

        def visit(body: Body, position: int, parent: WrittenOp | None) -> None:
            for item in body:
                span = Span(start := position + item.lead, position := start + item.length)
                if not isinstance(item, OpItem):
                    found.append(Written(item, span, self.text, parent))
                    continue
                found.append(written := WrittenOp(item, span, self.text, parent, parent.depth + 1 if parent else 0))
                written.operands = list(_uses_in(written))
                if parent:
                    parent.children.append(written)
                for inner, inner_start in bodies_of(item, start):
                    visit(inner, inner_start, written)

        for chunk in self.chunks:
            visit(chunk.source.root, chunk.start, None)
        return found

    @cached_property
    def ops(self) -> dict[Operation, WrittenOp]:
        return {written.op: written for written in self.items if isinstance(written, WrittenOp)}

    @cached_property
    def _labels(self) -> dict[object, Written]:
        return {written.item: written for written in self.items if isinstance(written.item, LabelItem)}

    def label(self, block: Block) -> Written | None:
        return self._labels.get(block.origin)

    def is_valid(self, written: WrittenOp) -> bool:
        return next(chunk for chunk in reversed(self.chunks) if chunk.start <= written.span.start).is_valid(written.op)

    def ops_in(self, block: Block) -> list[WrittenOp]:
        return [self.ops[op] for op in block.raw_ops() if op in self.ops]

    @cached_property
    def uses(self) -> defaultdict[Value, list[Use]]:
        found: defaultdict[Value, list[Use]] = defaultdict(list)
        for written in self.ops.values():
            for use in written.operands:
                found[use.value].append(use)
        return found

    def renaming(self, value: Value, name: str) -> list[Edit]:
        """Of its uses."""
        return [Edit(*use.span, name) for use in self.uses[value]]

    @cached_property
    def _mentions(self) -> defaultdict[str, list[WrittenOp]]:
        found: defaultdict[str, list[WrittenOp]] = defaultdict(list)
        for written in self.ops.values():
            if self.text.find("@", *written.span) >= 0:
                names = [
                    each.text[1:].strip('"') for row in rows_in(written.row) for each in row if each.text[0] == "@"
                ]
                for name in set(names) - {written.symbol}:
                    found[name].append(written)
        return found

    def referrers(self, written: WrittenOp) -> list[WrittenOp]:
        """The ops that may mean it by a symbol. A namesake that is nearer to one of them hides it."""
        if not written.symbol:
            return []
        rivals = {each.parent for each in self._symbols[written.symbol]} - {written.parent}
        around = {user: set(user.outwards()) for user in self._mentions[written.symbol]}
        return [user for user, outer in around.items() if written.parent in outer or rivals.isdisjoint(outer)]

    @cached_property
    def _symbols(self) -> defaultdict[str | None, list[WrittenOp]]:
        found: defaultdict[str | None, list[WrittenOp]] = defaultdict(list)
        for written in self.ops.values():
            found[written.symbol].append(written)
        return found

    @cached_property
    def _alias_names(self) -> dict[object, str]:
        return {each.item.value: each.item.name for each in self.items if isinstance(each.item, AliasItem)}

    def spelling(self, value: ir.Interned) -> str:
        """With the text's own aliases."""
        return self._alias_names.get(value) or value.render_at_any_depth(self.spelling)


def _uses_in(written: WrittenOp) -> Iterator[Use]:
    item, text = written.item, written.text
    for form, operand in zip(item.form.operands, item.op.operands, strict=False):
        start, end = written.name_spans[form.slot]
        if (guess := as_guess(operand.defined)) and guess.scope.body.owner is item:
            continue
        owner = operand.defined.raw_owner
        if item.op.is_opaque and item.bodies and isinstance(owner, Operation) and isinstance(owner.origin, OpItem):
            is_later = owner.origin.span.end > item.start
            if is_later and (_DECLARES.match(text, end) or text.count(item.names[form.slot], *written.span) > 1):
                continue  # it declares an argument of its region, and a later value has the same name
        member = _MEMBER.match(text, end)
        yield Use(written, Span(start, member.end() if member else end), operand.defined, form.type)
