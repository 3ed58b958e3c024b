"""Between offsets and LSP's positions, in the encoding that the client has chosen."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import sub

from lsprotocol import types

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LONE_SURROGATES = "surrogatepass"  # JSON can carry them


class Positions:
    def __init__(self, buffer: Buffer, encoding: str) -> None:
        self._buffer = buffer
        self._codec, self._unit_bytes = _CODECS[encoding]

    def units(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, _LONE_SURROGATES)) // self._unit_bytes

    def offset(self, position: types.Position) -> int:
        """A column past the end of its line means that end."""
        start, end = self._buffer.line_span(position.line)
        before = self._buffer.slice(start, min(end, start + position.character))
        excess = self.units(before) - position.character
        length = len(before)
        while excess > 0:
            length -= 1
            excess -= self.units(before[length])
        return start + length

    def span(self, range: types.Range) -> Span:
        return Span(*sorted((self.offset(range.start), self.offset(range.end))))

    def position(self, offset: int) -> types.Position:
        line, column = self._buffer.position(offset)
        is_ascii = self._buffer.has_only_had_ascii
        return types.Position(line, column if is_ascii else self.units(self._buffer.slice(offset - column, offset)))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(Span(edit.start, edit.end)), edit.text)


class ColouredPositions(Positions):
    """For a text that the client has with a terminal's colour codes, and the document without."""

    def __init__(self, coloured: Buffer, codes: list[Span], encoding: str) -> None:
        super().__init__(coloured, encoding)
        self._codes = codes
        self._skipped = list(accumulate((end - start for start, end in codes), initial=0))
        self._places = list(map(sub, (code.start for code in codes), self._skipped))
        """Of the codes, in the document."""

    def offset(self, position: types.Position) -> int:
        offset = super().offset(position)
        passed = bisect_left(self._codes, offset, key=lambda code: code.start)
        return max(offset - self._skipped[passed], self._places[passed - 1]) if passed else offset

    def position(self, offset: int) -> types.Position:
        return super().position(offset + self._skipped[bisect_right(self._places, offset)])
