"""A text that an edit does not copy."""

from bisect import bisect_right
from itertools import accumulate

from mlir_lens.text.edits import Edit, Span

_MOST_PIECES = 200

_Piece = tuple[str, int, int]
"""A string, and the bounds of the part that is used."""


class PieceTable:
    """Parts of the strings that it was given. They are joined only when the whole text is asked for."""

    def __init__(self, text: str = "") -> None:
        self._set([(text, 0, len(text))], [len(text)])

    def _set(self, pieces: list[_Piece], lengths: list[int]) -> None:
        self._pieces, self._lengths = pieces, lengths
        self._starts = list(accumulate(lengths, initial=0))
        self.length = self._starts.pop()

    @property
    def text(self) -> str:
        if len(self._pieces) > 1 or len(self._pieces[0][0]) > self.length:
            self._join()
        return self._pieces[0][0]

    def _join(self) -> None:
        self._set([(self.slice(0, self.length), 0, self.length)], [self.length])

    def _piece_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def _part(self, number: int, start: int, end: int) -> _Piece:
        """Of that piece, between two offsets of the text."""
        string, low, high = self._pieces[number]
        shift = low - self._starts[number]
        return string, max(start + shift, low), max(min(end + shift, high), low)

    def slice(self, start: int, end: int) -> str:
        parts = [self._part(at, start, end) for at in range(self._piece_at(start), self._piece_at(end) + 1)]
        return "".join([string[low:high] for string, low, high in parts])

    def apply(self, edit: Edit) -> None:
        first, last = self._piece_at(edit.start), self._piece_at(edit.end)
        parts = (
            self._part(first, 0, edit.start),
            (edit.text, 0, len(edit.text)),
            self._part(last, edit.end, self.length),
        )
        new = [part for part in parts if part[1] < part[2]] or [("", 0, 0)]
        self._pieces[first : last + 1] = new
        self._lengths[first : last + 1] = [high - low for _, low, high in new]
        self._set(self._pieces, self._lengths)
        if len(self._pieces) > _MOST_PIECES:
            self._join()

    def whole_lines(self, start: int, end: int) -> Span:
        """The span grown to the line feeds around it."""
        first = 0
        for number in range(self._piece_at(start), -1, -1):
            string, low, high = self._part(number, 0, start)
            if (found := string.rfind("\n", low, high)) >= 0:
                first = self._starts[number] + found - low + 1
                break
        for number in range(self._piece_at(end), len(self._pieces)):
            string, low, high = self._part(number, end, self.length)
            if (found := string.find("\n", low, high)) >= 0:
                return Span(first, self._starts[number] + found - self._pieces[number][1])
        return Span(first, self.length)

    def lines_around(self, start: int, end: int) -> str:
        return self.slice(*self.whole_lines(start, end))
