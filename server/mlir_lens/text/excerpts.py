"""Diagnostics as a compiler prints them: each with its line of the source, and a mark below that."""

from collections.abc import Iterator

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span

_WIDEST_EXCERPT = 160


def _entry(name: str, buffer: Buffer, span: Span, label: str, message: str) -> Iterator[str]:
    line, column = buffer.position(span.start)
    yield f"{name}:{line + 1}:{column + 1}: {label}: {message}"
    skipped = max(column - _WIDEST_EXCERPT // 2, 0) if column > _WIDEST_EXCERPT else 0
    excerpt = buffer.line_text(line)[skipped : max(column, skipped) + _WIDEST_EXCERPT]
    yield "".join(character if character.isprintable() or character == "\t" else " " for character in excerpt)
    margin = "".join("\t" if character == "\t" else " " for character in excerpt[: column - skipped])
    yield margin + "^" + "~" * (min(span.end - span.start, len(excerpt) - len(margin)) - 1)


def as_text(name: str, buffer: Buffer, diagnostic: Diagnostic) -> str:
    code = f" [{diagnostic.code}]" if diagnostic.code and diagnostic.severity is not Severity.ERROR else ""
    lines = list(_entry(name, buffer, diagnostic.span, diagnostic.severity, diagnostic.message + code))
    for note in diagnostic.notes:
        lines += _entry(name, buffer, note.span, "note", note.message)
    return "\n".join(lines)
