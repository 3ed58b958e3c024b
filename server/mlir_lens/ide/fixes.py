"""The fixes that diagnostics carry."""

from collections.abc import Iterator

from mlir_lens.document import Document
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit, Span, apply_edits, line_edits

_MOST_ROUNDS = 20


def fixes_at(document: Document, span: Span) -> Iterator[tuple[Diagnostic, Fix]]:
    """Of the diagnostics on the span's lines."""
    buffer = document.buffer
    lines = Span(buffer.line_span(buffer.line_of(span.start)).start, buffer.line_span(buffer.line_of(span.end)).end)
    for diagnostic in document.diagnostics():
        if diagnostic.span.start <= lines.end and diagnostic.span.end >= lines.start:
            yield from ((diagnostic, fix) for fix in diagnostic.fixes)


def _certain_edits(document: Document) -> list[Edit]:
    """Of fixes that do not overlap."""
    edits: list[Edit] = []
    for fix in (fix for diagnostic in document.diagnostics() for fix in diagnostic.fixes if fix.is_certain):
        if not edits or min(edit.start for edit in fix.edits) > edits[-1].end:
            edits += sorted(fix.edits)
    return edits


def fixed_text(document: Document) -> str:
    """With every certain fix made, also those that show only once others are."""
    for _ in range(_MOST_ROUNDS):
        if not (edits := _certain_edits(document)):
            break
        document = Document(apply_edits(document.text, edits), document.context)
    return document.text


def fix_all(document: Document) -> list[Edit]:
    return line_edits(document.text, fixed_text(document))
