"""A text that an edit does not copy."""

from collections.abc import Iterator

from mlir_lens.text.edits import Edit, Span

_MOST_PIECES = 200


class PieceTable:
    """Parts of the strings that it was given. They are joined only when the whole text is asked for."""

    def __init__(self, text: str = "") -> None:
        self._pieces = [(text, 0, len(text))]
        self.length = len(text)

    @property
    def text(self) -> str:
        whole = self.slice(0, self.length)
        self._pieces = [(whole, 0, self.length)]
        return whole

    def _between(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        offset = 0
        for string, low, high in self._pieces:
            first, last = max(start - offset, 0) + low, min(end - offset + low, high)
            if first < last:
                yield string, first, last
            offset += high - low

    def slice(self, start: int, end: int) -> str:
        if len(self._pieces) == 1 and self._pieces[0][1:] == (0, len(self._pieces[0][0])):
            return self._pieces[0][0][start:end]
        return "".join([string[low:high] for string, low, high in self._between(start, end)])

    def apply(self, edit: Edit) -> None:
        new = edit.text, 0, len(edit.text)
        self._pieces = [*self._between(0, edit.start), new, *self._between(edit.end, self.length)]
        self.length += len(edit.text) - (edit.end - edit.start)
        if len(self._pieces) > _MOST_PIECES:
            self._pieces = [(self.text, 0, self.length)]

    def whole_lines(self, start: int, end: int) -> Span:
        """The span grown to the line feeds around it."""
        first = 0
        for string, low, high in reversed(list(self._between(0, start))):
            if (found := string.rfind("\n", low, high)) >= 0:
                first = start - (high - found - 1)
                break
            start -= high - low
        for string, low, high in self._between(end, self.length):
            if (found := string.find("\n", low, high)) >= 0:
                return Span(first, end + found - low)
            end += high - low
        return Span(first, self.length)

    def lines_around(self, start: int, end: int) -> str:
        return self.slice(*self.whole_lines(start, end))
