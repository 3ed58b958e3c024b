"""An error with its surroundings, and what may be done about it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.scopes import Scope
from mlir_lens.syntax.tree import Item
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit, Span


class Mistake(NamedTuple):
    chunk: Chunk
    item: Item
    error: Diagnostic

    @property
    def scope(self) -> Scope:
        return self.chunk.scopes[self.item.body]

    @property
    def is_in_syntax(self) -> bool:
        return self.item in self.chunk.source.broken


class Suggestion(NamedTuple):
    fix: Fix
    meant: str = ""
    """For the error's message, where the fix only changes a name."""
    needs: tuple[tuple[Item, str], ...] = ()
    """Text that it adds outside the item at fault, each with the item that it follows."""


def respelling(span: Span, meant: str) -> Suggestion:
    return Suggestion(Fix(f"Change to '{meant}'", (Edit(*span, meant),)), meant)


def respellings(span: Span, lots: Iterable[Iterable[str]]) -> Iterator[list[Suggestion]]:
    return ([respelling(span, meant) for meant in lot] for lot in lots)


def own_spans(item: Item) -> list[Span]:
    """Of its text around its regions."""
    start, end = item.span
    bounds = [start, *sorted(offset for body in item.bodies for offset in body.span), end]
    return [Span(*pair) for pair in zip(bounds[::2], bounds[1::2], strict=True)]


def unquoted(chunk: Chunk, span: Span) -> Span:
    is_quoted = span.end > span.start + 1 and chunk.slice(span.start, span.start + 1) == '"'
    return Span(span.start + 1, span.end - 1) if is_quoted else span
