"""Between offsets and LSP's positions, in the encoding that the client has chosen."""

from lsprotocol import types

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span
from mlir_lens.workspace.given_text import GivenText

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
        if self._buffer.has_only_had_ascii:
            return min(end, start + position.character)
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


class GivenPositions(Positions):
    """For a text of which the client has more than the document."""

    def __init__(self, given: GivenText, encoding: str) -> None:
        super().__init__(given.buffer, encoding)
        self._given = given

    def offset(self, position: types.Position) -> int:
        return self._given.in_document(super().offset(position))

    def position(self, offset: int) -> types.Position:
        return super().position(self._given.from_document(offset))
