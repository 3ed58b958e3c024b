"""Prints an op again in its place, keeping its names, comments and locations, and the text of its regions."""

import itertools
import re
from collections.abc import Iterator, Mapping

from mlir_lens.document import Chunk
from mlir_lens.document.rewriting.comments import after_comment, comments_in, indentation
from mlir_lens.document.walking import bodies_of, name_starts, own_spans
from mlir_lens.ide.locations import location_spans
from mlir_lens.ir import Attribute, Block, Operation, Region, Value
from mlir_lens.ir.kinds import NO_ATTRIBUTES
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.tree.items import ANY_DIALECT, Body, Item, LabelItem, OpItem, Reading
from mlir_lens.syntax.tree.marking import marks_in, show_with_aliases
from mlir_lens.text.edits import Edit, Span, apply_edits, difference


def reprinted(chunk: Chunk, item: OpItem, op: Operation, *, is_generic: bool) -> list[Edit]:
    """Makes the item's text say `op`. Comments that lose their place go above it."""
    text, (start, end), name_start = chunk.text, item.span, item.name_span.start
    printer = _Reprinter(chunk, item, is_generic)
    printer.op_without_results(op)
    trailing = [span for span in printer.locations if span.end == end]
    printed = printer.take_text() + "".join(f" {text[slice(*span)]}" for span in trailing)
    gaps = zip([name_start, *(span.end for span in printer.kept)], [*(s.start for s in printer.kept), end], strict=True)
    comments = [comment for gap in gaps for comment in comments_in(text[slice(*gap)])]
    above = "".join(f"{comment}\n{printer.indent}" for comment in comments)
    return [difference(text[start:end], above + text[start:name_start] + printed).shifted(start)]


class _Naming:
    """What the custom form leaves out gets names that the text does not have."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._given: dict[Value | Block, str] = {}
        self._taken: set[str] | None = None

    def value(self, value: Value) -> str:
        if not value.name and value not in self._given:
            self._taken = self._taken or set(re.findall(rf"%{SUFFIX}", self._text))
            stem = "%arg" if isinstance(value.raw_owner, Block) else "%"
            self._given[value] = _first_free(stem, self._taken)
            self._taken.add(self._given[value])
        return value.name or self._given[value]

    def block(self, block: Block) -> str:
        return block.name or _first_free("^bb", {other.name for other in (block.region.blocks if block.region else ())})


def _first_free(stem: str, taken: set[str]) -> str:
    return next(name for number in itertools.count() if (name := f"{stem}{number}") not in taken)


class _Reprinter(Printer):
    def __init__(self, chunk: Chunk, item: OpItem, is_generic: bool) -> None:
        show = show_with_aliases(marks_in(chunk.source, item))
        super().__init__(_Naming(chunk.text), is_generic=is_generic, show=show)
        self.indent = indentation(chunk.text, item.start)
        self.default_dialect = "" if item.body.default_dialect == ANY_DIALECT else item.body.default_dialect
        self.locations = [span for own in own_spans(item) for span in location_spans(chunk.text, own)]
        self.kept: list[Span] = []
        """The bodies whose text has been written."""
        self._chunk = chunk
        self._bodies = {
            chunk.scopes[body].region: (body, start)
            for body, start in bodies_of(item, item.start)
            if chunk.text[start - 1] == "{"
        }
        labels = [body.first for body in item.bodies if isinstance(body.first, LabelItem)]
        self._argument_locations = dict(pair for each in (item, *labels) for pair in _argument_locations(chunk, each))

    def argument(self, value: Value, attributes: Mapping[str, Attribute] = NO_ATTRIBUTES) -> str:
        location = self._argument_locations.get(value.name)
        return super().argument(value, attributes) + (f" {location}" if location else "")

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        if region not in self._bodies:
            was_generic, self.is_generic = self.is_generic, False
            super().region(region, entry_arguments=entry_arguments, terminators=terminators, empty_entry=empty_entry)
            self.is_generic = was_generic
            return
        body, start = self._bodies[region]
        span = Span(start, start + body.length)
        self.kept = sorted([*self.kept, span])
        edits = list(self._qualified_names(body))
        if region.blocks:
            edits += self._entry_label(region.entry, span, entry_arguments, empty_entry)
            edits += self._terminator(body, span, terminators)
        text = apply_edits(self._chunk.text[span.start : span.end], (edit.shifted(-start) for edit in edits))
        needs_break = "\n" in text and "\n" not in text[len(text.rstrip()) :]
        self.write(f"{{{text.rstrip()}\n{self.indent}}}" if needs_break and edits else f"{{{text}}}")

    def _qualified_names(self, body: Body) -> Iterator[Edit]:
        """`return` means `func.return` only inside the custom form of a function."""
        for item in body:
            if isinstance(item, OpItem) and item.form.reading is Reading.GENERIC:
                yield from (edit for inner in item.bodies for edit in self._qualified_names(inner))
            elif isinstance(item, OpItem) and item.op.kind.is_registered and item.form.name_length < len(item.op.name):
                is_implied = item.op.kind.dialect == self.default_dialect
                yield from () if is_implied else [Edit(*item.name_span, item.op.name)]

    def _entry_label(self, entry: Block, body: Span, entry_arguments: bool, empty_entry: bool) -> Iterator[Edit]:
        is_wanted = (entry_arguments and entry.arguments) or (empty_entry and not entry.first)
        if isinstance(entry.origin, LabelItem):
            if not is_wanted and (entry.arguments or not entry.first):
                yield self._removal(entry.origin, body)
        elif is_wanted:
            at = after_comment(self._chunk.text, body.start)
            arguments = f"({', '.join(map(self.argument, entry.arguments))})" if entry.arguments else ""
            yield Edit(at, at, f"\n{self.indent}{self.naming.block(entry)}{arguments}:")

    def _terminator(self, body: Body, span: Span, is_wanted: bool) -> Iterator[Edit]:
        text, implied, last = self._chunk.text, self._chunk.scopes[body].implied, body.last
        if implied and is_wanted:
            printer = Printer(self.naming, show=self.show)
            is_on_own_line = isinstance(last, OpItem) and text.find("\n", span.start, last.start) >= 0
            printer.indent = (
                indentation(text, last.start) if last and is_on_own_line else self.indent + self.indent_step
            )
            printer.line(implied)
            # An op's results need no names while only the implied terminator uses them.
            for op in dict.fromkeys(value.defining_op for value in implied.operands if not value.name):
                if op and isinstance(op.origin, OpItem):
                    yield Edit(op.origin.start, op.origin.start, f"{self.names(op.results)} = ")
            at = span.start + len(text[span.start : span.end].rstrip())
            yield Edit(at, at, printer.take_text())
        elif not is_wanted and isinstance(last, OpItem) and last.op.has_trait("IsTerminator"):
            op = last.op
            if not (op.operands or op.regions or op.location or op.attributes != op.kind.defaults):
                yield self._removal(last, span)

    def _removal(self, item: Item, body: Span) -> Edit:
        """With the blank text before it, unless a comment needs its line."""
        text, (start, end) = self._chunk.text, item.span
        line_end = after_comment(text, end)
        if comments := f"\n{indentation(text, start)}".join(comments_in(text[start:line_end])):
            return Edit(start, line_end, comments if line_end > end else f"{comments}\n")
        return Edit(body.start + len(text[body.start : start].rstrip()), end, "")


def _argument_locations(chunk: Chunk, item: Item) -> Iterator[tuple[str, str]]:
    """Each `loc(...)` that ends an entry of a list, with the last name before it. The IR does not keep these."""
    text, starts = chunk.text, name_starts(item, item.start)
    for own in own_spans(item):
        for start, end in location_spans(text, own):
            names = [name for name, at in zip(item.names, starts, strict=True) if own.start <= at < start]
            is_value = text[own.start : start].rstrip().endswith(("=", ",", "[", "(", "<"))
            if names and not is_value and end < item.span.end:
                yield names[-1], text[start:end]
