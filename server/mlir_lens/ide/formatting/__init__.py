"""Formatting: only spaces and tabs change, and only in text that can be read."""

from mlir_lens.document import Document
from mlir_lens.ide.formatting.layout import Layout
from mlir_lens.text.edits import Edit, Span


def formatting_edits(document: Document, within: Span | None = None) -> list[Edit]:
    """In the order of the text. Given `within`, those on the lines that it touches."""
    lines = _whole_lines(document, within) if within else Span(0, len(document.text))
    edits: list[Edit] = []
    for chunk in document.chunks:
        span = lines.shifted(-chunk.start)
        if span.end < 0 or span.start > len(chunk.text):
            continue
        if any(piece.start <= span.end and piece.span.end >= span.start for piece in chunk.source.unread):
            chunk.read_all()
        if not chunk.source.has_unpaired_braces:  # or the depth of a line would be a guess
            edits += (edit.shifted(chunk.start) for edit in Layout(chunk.source, span).edits())
    return edits


def _whole_lines(document: Document, span: Span) -> Span:
    """A selection that ends at the start of a line leaves that line out."""
    buffer = document.buffer
    (first, _), (last, column) = buffer.position(span.start), buffer.position(span.end)
    return Span(buffer.line_span(first).start, buffer.line_span(last - (column == 0 and last > first)).end)
