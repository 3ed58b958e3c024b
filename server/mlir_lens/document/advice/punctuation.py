"""Commas, brackets and sigils that are left out, and punctuation that comes from other languages."""

import re
from collections.abc import Iterator

from mlir_lens.document.advice.mistakes import Mistake, Suggestion, respelling
from mlir_lens.syntax.grammars.cursor import KEYWORD
from mlir_lens.text.diagnostics import Fix
from mlir_lens.text.edits import Edit, Span

_EXPECTED = re.compile(r"expected (?:',' or )?'([,)\]>]|->|to|into)'")
_NEXT = re.compile(r"[ \t]*+(->|[\w$.]++|\S)")
_LONGEST_READ = 200
_BETWEEN_TYPES = ("->", "to", "into")


def suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    if not mistake.is_in_syntax:
        return
    chunk, end = mistake.chunk, mistake.end_of_what_was_read
    expected = (found := _EXPECTED.search(mistake.error.message)) and found[1]
    if following := _NEXT.match(chunk.slice(end, min(end + _LONGEST_READ, chunk.source.pieces.length))):
        token, span = following[1], Span(*following.span(1)).shifted(end)
        if token == ";":
            yield [Suggestion(Fix("Remove ';'", (Edit(end, span.end, ""),)))]
        if expected and {token, expected} <= {*_BETWEEN_TYPES}:
            yield [respelling(span, expected)]
        if mistake.scope.find(f"%{token}", mistake.item):
            yield [respelling(span, f"%{token}")]
        if "'@'" in mistake.error.message and KEYWORD.fullmatch(token):
            yield [respelling(span, f"@{token}")]
    if expected and expected not in _BETWEEN_TYPES:
        yield [Suggestion(Fix(f"Add '{expected}'", (Edit(end, end, expected),)))]
