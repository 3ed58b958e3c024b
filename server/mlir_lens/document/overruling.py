"""Our errors on text that the project's own compiler accepts. They are wrong, whatever we know."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from mlir_lens.document.chunk import Chunk
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Edit, Span


class _Error(NamedTuple):
    span: Span
    message: str


def _extent(chunk: Chunk, span: Span) -> Span:
    """With the rest of its op, up to the regions on either side."""
    if (item := chunk.source.root.item_at(span.start)) is None:
        return span
    start = max([item.start, *(body.span.end for body in item.bodies if body.span.end <= span.start)])
    end = min([item.span.end, *(body.span.start for body in item.bodies if body.span.start > span.start)])
    return Span(start, max(end, span.end))


def _touches(edit: Edit, extent: Span) -> bool:
    """A new line before or after it does not."""
    if edit.start == extent.end:
        return bool(edit.text[:1].strip())
    if edit.end == extent.start:
        return bool(edit.text[-1:].strip())
    return edit.start < extent.end and edit.end > extent.start


class Overruled:
    """Until the next edit, any error in what is accepted. After it, only those that were there, and are untouched.

    So an error that an edit causes somewhere else, as by deleting a definition, is shown.
    """

    def __init__(self, accepted: Sequence[Span] = ()) -> None:
        self.accepted = accepted
        """Whole chunks, in the order of the text."""
        self._extents: dict[_Error, Span] = {}

    def __bool__(self) -> bool:
        return bool(self.accepted or self._extents)

    def __copy__(self) -> "Overruled":
        other = Overruled(self.accepted)
        other._extents = dict(self._extents)
        return other

    def hides(self, diagnostic: Diagnostic, chunk: Chunk) -> bool:
        """`chunk` is the one that it starts in."""
        if diagnostic.severity is not Severity.ERROR:
            return False
        span = diagnostic.span
        if (error := _Error(span, diagnostic.message)) not in self._extents:
            before = bisect_right(self.accepted, span.start, key=lambda each: each.start)
            if not before or span.end > self.accepted[before - 1].end:
                return False
            self._extents[error] = _extent(chunk, span.shifted(-chunk.start)).shifted(chunk.start)
        return True

    def accept(self, accepted: Sequence[Span]) -> None:
        """A new verdict. One on an edited text leaves what the last has overruled, since a new mistake may hide it."""
        if self.accepted and accepted != self.accepted:
            self._extents = {}
        self.accepted = accepted

    def note(self, edit: Edit) -> None:
        growth, kept = len(edit.text) - (edit.end - edit.start), {}
        for (span, message), extent in self._extents.items():
            if not _touches(edit, extent):
                distance = growth if edit.end <= extent.start else 0
                kept[_Error(span.shifted(distance), message)] = extent.shifted(distance)
        self.accepted, self._extents = (), kept

    def after_fixes(self, edits: Sequence[Edit]) -> "Overruled":
        """For the text with those edits of ours, which give no cause to doubt what was accepted."""

        def place(offset: int, *, is_end: bool) -> int:
            return offset + sum(len(text) - (end - start) for start, end, text in edits if start < offset + is_end)

        other = copy(self)
        for edit in sorted(edits, reverse=True):
            other.note(edit)
        other.accepted = [Span(place(start, is_end=False), place(end, is_end=True)) for start, end in self.accepted]
        return other
