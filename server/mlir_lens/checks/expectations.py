"""The `expected-error` comments of lit tests, and which diagnostics meet them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

_ANNOTATION = re.compile(
    r"expected-(?P<kind>error|warning|note|remark)(?P<is_pattern>-re)? *"
    r"(?:@(?P<place>[+-][0-9]{1,9}|above|below|unknown))? *\{\{(?P<text>.*)\}\}(?=[ \t]*\r?$)",
    re.MULTILINE,
)


class Expectation(NamedTuple):
    span: Span
    kind: str
    line: int | None
    """None where it may be anywhere."""
    text: str
    is_pattern: bool
    distance: Span | None
    """Where the `+1` of `@+1` is written."""

    @property
    def complaint(self) -> str:
        return f'expected {self.kind} "{self.text}" was not produced'

    def is_met_by(self, kind: str, line: int, message: str) -> bool:
        if kind != self.kind or self.line not in (None, line):
            return False
        if not self.is_pattern:
            return self.text in message
        pieces = re.split(r"\{\{(.*?)\}\}", self.text)
        pattern = "".join(f"(?:{piece})" if at % 2 else re.escape(piece) for at, piece in enumerate(pieces))
        try:
            return re.search(pattern, message) is not None
        except re.error:
            return False


class Outcome(NamedTuple):
    unexpected: list[Diagnostic]
    unmet: list[Expectation]


def expectations_in(buffer: Buffer) -> list[Expectation]:
    annotations = {buffer.line_of(found.start()): found for found in _ANNOTATION.finditer(buffer.text)}

    above: dict[int, int] = {}
    below: dict[int, int] = {}
    for line in annotations:
        above[line] = above.get(line - 1, line - 1)
    for line in reversed(annotations):
        below[line] = below.get(line + 1, line + 1)

    def target(line: int, place: str | None) -> int | None:
        if place in ("above", "below"):
            return (above if place == "above" else below)[line]
        return None if place == "unknown" else line + int(place or 0)

    return [
        Expectation(
            Span(*found.span()),
            found["kind"],
            target(line, found["place"]),
            found["text"],
            bool(found["is_pattern"]),
            Span(*found.span("place")) if (found["place"] or "").startswith(("+", "-")) else None,
        )
        for line, found in annotations.items()
    ]


def compare(
    buffer: Buffer, diagnostics: Iterable[Diagnostic], expectations: list[Expectation] | None = None
) -> Outcome:
    """By default with all the expectations in the buffer."""
    expectations = expectations_in(buffer) if expectations is None else expectations
    by_line: dict[int | None, list[Expectation]] = {}
    for expectation in expectations:
        by_line.setdefault(expectation.line, []).append(expectation)
    met: set[Expectation] = set()

    def meet(kind: str, span: Span, message: str) -> bool:
        line = buffer.line_of(span.start)
        nearby = (*by_line.get(line, ()), *by_line.get(None, ()))
        matches = [expectation for expectation in nearby if expectation.is_met_by(kind, line, message)]
        met.update(matches)
        return bool(matches)

    unexpected = []
    for diagnostic in diagnostics:
        if not meet(diagnostic.severity, diagnostic.upstream_span or diagnostic.span, diagnostic.message):
            unexpected.append(diagnostic)
        for note in diagnostic.notes:
            meet("note", note.span, note.message)
    # mlir-opt often follows an error with others about the same fault, where we give only the first.
    explained = {expectation.line for expectation in met if expectation.kind == "error"}
    unmet = [each for each in expectations if each not in met and not (each.kind == "error" and each.line in explained)]
    return Outcome(unexpected, unmet)
