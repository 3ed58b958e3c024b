"""What is reported to the user about a text."""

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

    def shifted(self, distance: int) -> "Fix":
        return self._replace(edits=tuple(edit.shifted(distance) for edit in self.edits))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    span: Span
    message: str
    severity: Severity = Severity.ERROR
    code: str | None = None
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()

    def shifted(self, distance: int) -> "Diagnostic":
        return Diagnostic(
            self.span.shifted(distance),
            self.message,
            self.severity,
            self.code,
            tuple(Note(note.span.shifted(distance), note.message) for note in self.notes),
            tuple(fix.shifted(distance) for fix in self.fixes),
        )
