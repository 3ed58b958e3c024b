"""What is reported to the user about a text."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mlir_lens.text.edits import Edit, Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


class Note(NamedTuple):
    span: Span
    message: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    is_certain: bool = False
    """Whether it may be applied without asking."""

    def mapped(self, place: Callable[[Span], Span]) -> "Fix":
        return self._replace(edits=tuple(Edit(*place(Span(start, end)), text) for start, end, text in self.edits))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    span: Span
    message: str
    severity: Severity = Severity.ERROR
    code: str | None = None
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()
    upstream_span: Span | None = None
    """Where mlir-opt reports it, if that is on another op than the one at fault."""

    def mapped(self, place: Callable[[Span], Span]) -> "Diagnostic":
        """In other coordinates."""
        return Diagnostic(
            place(self.span),
            self.message,
            self.severity,
            self.code,
            tuple(Note(place(note.span), note.message) for note in self.notes),
            tuple(fix.mapped(place) for fix in self.fixes),
            self.upstream_span and place(self.upstream_span),
        )

    def shifted(self, distance: int) -> "Diagnostic":
        return self.mapped(lambda span: span.shifted(distance)) if distance else self
