"""An editable text that converts between offsets and lines."""

import re
from array import array
from bisect import bisect_right
from itertools import accumulate, islice, pairwise

from mlir_lens.text.edits import Edit, Span
from mlir_lens.text.pieces import PieceTable

_PAGE_SIZE = 8_000
_LINE_END = re.compile(r"[\r\n]")


def _line_ends(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


class Buffer:
    """The text is cut into pages of whole lines. The lines of a page are indexed when they are asked for."""

    def __init__(self, text: str) -> None:
        self.pieces = PieceTable(text)
        self.has_only_had_ascii = text.isascii()
        self._pages: list[array[int] | None] = []
        """Line starts, from the start of the page."""
        self._lengths: list[int] = []
        self._offsets: list[int] = []
        self._line_counts: list[int] = []
        self._cut(slice(0, 0), 0, len(text), is_last=True)

    def apply(self, edit: Edit) -> None:
        # One character of margin, because the edit may join or part a CR and an LF.
        first = self._page_at(max(edit.start - 1, 0))
        last = self._page_at(edit.end)
        growth = len(edit.text) - (edit.end - edit.start)
        touched = self.slice(max(edit.start - 1, 0), edit.end)
        self.pieces.apply(edit)
        self.has_only_had_ascii &= edit.text.isascii()
        if not (_LINE_END.search(touched) or _LINE_END.search(edit.text)):
            self._lengthen_line(last, edit.start, growth)
            return
        start, end = self._offsets[first], self._offsets[last + 1] + growth
        self._cut(slice(first, last + 1), start, end, is_last=last == len(self._pages) - 1)

    def _lengthen_line(self, page: int, offset: int, growth: int) -> None:
        """The line is not read, since it may be very long."""
        if starts := self._pages[page]:
            later = bisect_right(starts, offset - self._offsets[page])
            starts[later:] = array("q", [start + growth for start in starts[later:]])
        self._lengths[page] += growth
        self._offsets = list(accumulate(self._lengths, initial=0))

    def _cut(self, replaced: slice, start: int, end: int, *, is_last: bool) -> None:
        text, cuts = self.slice(start, end), [0]
        line_end = "\n" if "\n" in text else "\r"
        while (found := text.find(line_end, cuts[-1] + _PAGE_SIZE, max(len(text) - _PAGE_SIZE, 0))) >= 0:
            cuts.append(found + 1)
        spans = list(pairwise([*cuts, len(text)]))
        counts = [_line_ends(text[low:high]) for low, high in spans]
        counts[-1] += is_last
        self._pages[replaced], self._line_counts[replaced] = [None] * len(spans), counts
        self._lengths[replaced] = [high - low for low, high in spans]
        self._offsets = list(accumulate(self._lengths, initial=0))
        self._first_lines = list(accumulate(self._line_counts, initial=0))

    def _starts(self, page: int) -> "array[int]":
        if (starts := self._pages[page]) is None:
            # Bytes split at the line ends of LSP alone, where `str` also does at form feeds and U+2028.
            lines = self.slice(*self._offsets[page : page + 2]).encode("latin-1", "replace").splitlines(keepends=True)
            ends = accumulate(map(len, lines), initial=0)
            starts = self._pages[page] = array("q", islice(ends, self._line_counts[page]))
        return starts

    def _page_at(self, offset: int) -> int:
        return bisect_right(self._offsets, offset, hi=len(self._pages)) - 1

    @property
    def text(self) -> str:
        """After an edit, this copies all of it."""
        return self.pieces.text

    def slice(self, start: int, end: int) -> str:
        return self.pieces.slice(start, end)

    @property
    def length(self) -> int:
        return self._offsets[-1]

    @property
    def line_count(self) -> int:
        return self._first_lines[-1]

    @property
    def newline(self) -> str:
        """The file's own line end."""
        return self.slice(self.line_span(0).end, self.line_start(1)) or "\n"

    def line_of(self, offset: int) -> int:
        page = self._page_at(offset)
        return self._first_lines[page] + bisect_right(self._starts(page), offset - self._offsets[page]) - 1

    def line_start(self, line: int) -> int:
        if line >= self.line_count:
            return self.length
        page = bisect_right(self._first_lines, line) - 1
        return self._offsets[page] + self._starts(page)[line - self._first_lines[page]]

    def line_span(self, line: int) -> Span:
        """The line without its line end. Past the last line, the end of the text."""
        start, end = self.line_start(line), self.line_start(line + 1)
        ending = self.slice(max(end - 2, start), end)
        return Span(start, end - len(ending) + len(ending.rstrip("\r\n")))

    def line_text(self, line: int) -> str:
        return self.slice(*self.line_span(line))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from zero."""
        line = self.line_of(offset)
        return line, offset - self.line_start(line)
