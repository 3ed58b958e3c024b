"""The fixes that diagnostics carry."""

import sys
from bisect import bisect_right, insort
from collections.abc import Iterator

from mlir_lens.document import Document
from mlir_lens.document.rewriting.rereading import is_harmless, require_no_damage
from mlir_lens.ide.annotating import annotation_fixes
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit, Span, apply_edits, line_edits

_MOST_ROUNDS = 20


def fixes_at(document: Document, span: Span) -> Iterator[tuple[Diagnostic, Fix]]:
    """Of the diagnostics on the span's lines."""
    buffer = document.buffer
    lines = Span(buffer.line_span(buffer.line_of(span.start)).start, buffer.line_span(buffer.line_of(span.end)).end)
    nearby = [
        each
        for each in document.diagnostics(advises_within=lines)
        if each.span.start <= lines.end and each.span.end >= lines.start
    ]
    yield from (
        (diagnostic, fix) for diagnostic in nearby for fix in diagnostic.fixes if is_harmless(document, fix.edits)
    )
    yield from annotation_fixes(buffer, nearby)


def _certain_edits(document: Document) -> list[Edit]:
    """Of fixes that do not touch each other, in the order of the text."""
    edits: list[Edit] = []

    def is_free(edit: Edit) -> bool:
        at = bisect_right(edits, edit.end, key=lambda each: each.start)
        return not at or edits[at - 1].end < edit.start

    diagnostics = document.diagnostics(most=sys.maxsize // 2)
    for fix in (fix for diagnostic in diagnostics for fix in diagnostic.fixes if fix.is_certain):
        if all(map(is_free, fix.edits)) and is_harmless(document, fix.edits):
            for edit in fix.edits:
                insort(edits, edit)
    return edits


def fixed(document: Document) -> Document:
    """With every certain fix made, also those that show only once others are. `document` stays as it is.

    Raises `CannotRewrite` where the result is worse than the original.
    """
    original = document
    for _ in range(_MOST_ROUNDS):
        if not (edits := _certain_edits(document)):
            break
        overruled = document.overruled.after_fixes(edits)
        document = document.with_text(apply_edits(document.text, edits))
        document.overruled = overruled
    if document is not original:
        require_no_damage(original, document)
    return document


def fix_all(document: Document) -> list[Edit]:
    return line_edits(document.text, fixed(document).text)
