"""Where text enters. It may come with a byte order mark and a terminal's colour codes, which no document holds."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span, difference
from mlir_lens.text.terminals import colour_codes, without_colours

_MARK, _ESCAPE = "\ufeff", "\x1b"


def mark_of(text: str) -> str:
    return _MARK if text.startswith(_MARK) else ""


def plain(text: str) -> str:
    return without_colours(text.removeprefix(_MARK))


def may_need_hiding(buffer: Buffer, edit: Edit) -> bool:
    """Whether a plain text may no longer be one after the edit."""
    return _ESCAPE in edit.text or (not edit.start and bool(mark_of(edit.text or buffer.slice(edit.end, edit.end + 1))))


class GivenText:
    """An editor's text that is not plain, and how its offsets and edits become those of the document."""

    def __init__(self, text: str) -> None:
        self.buffer = Buffer(text)
        self._scan(text)

    def _scan(self, text: str) -> None:
        self.has_escapes = _ESCAPE in text
        self._hidden = [Span(0, 1)] * len(mark_of(text)) + colour_codes(text)
        self._skipped = list(accumulate((end - start for start, end in self._hidden), initial=0))
        self._places = [span.start - skipped for span, skipped in zip(self._hidden, self._skipped, strict=False)]
        """Of what is hidden, in the document."""

    def apply(self, edit: Edit, document: Buffer) -> Edit:
        """Returns the edit that makes the document follow."""
        self.buffer.apply(edit)
        if edit.start and not self.has_escapes and _ESCAPE not in edit.text:  # typing behind a mark costs no scan
            return edit.shifted(-self._skipped[-1])
        self._scan(self.buffer.text)
        return difference(document.text, plain(self.buffer.text))

    def in_document(self, offset: int) -> int:
        passed = bisect_left(self._hidden, offset, key=lambda span: span.start)
        return max(offset - self._skipped[passed], self._places[passed - 1]) if passed else offset

    def from_document(self, offset: int) -> int:
        return offset + self._skipped[bisect_right(self._places, offset)]
