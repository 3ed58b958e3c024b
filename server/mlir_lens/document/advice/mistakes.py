"""An error with its surroundings, and what may be done about it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.scopes import Scope
from mlir_lens.document.walking import own_spans
from mlir_lens.syntax.tree.items import Item
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit, Span

LONGEST_READ = 4_000
_SHORTEST_ABBREVIATION = 3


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

    @property
    def end_of_what_was_read(self) -> int:
        """For a syntax error. It is on the token that could not be read, or on the last character of a short line."""
        at, end = self.error.span
        start = max(at - LONGEST_READ, 0)
        read = start + len(self.chunk.slice(start, at).rstrip())
        is_cut_short = self.item.start < read == at == end - 1 and end == self.item.span.end
        return end if is_cut_short and self.chunk.slice(at, end) != ";" else read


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


def found_in_own_text(mistake: Mistake, pattern: re.Pattern[str]) -> Iterator[tuple[Span, str]]:
    """The pattern's first group."""
    for start, end in own_spans(mistake.item):
        for found in pattern.finditer(mistake.chunk.slice(start, min(end, start + LONGEST_READ))):
            yield Span(*found.span(1)).shifted(start), found[1]


def abbreviated(word: str, names: Iterable[str]) -> list[str]:
    """The names that the word is the start of, the shortest first."""
    is_telling = len(word.rpartition(".")[2]) >= _SHORTEST_ABBREVIATION
    return sorted((name for name in names if is_telling and name.startswith(word) and name != word), key=len)


def unquoted(chunk: Chunk, span: Span) -> Span:
    is_quoted = span.end > span.start + 1 and chunk.slice(span.start, span.start + 1) == '"'
    return Span(span.start + 1, span.end - 1) if is_quoted else span
