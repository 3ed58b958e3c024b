"""A document as the client knows it."""

from collections.abc import Iterable

from lsprotocol import types

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.lsp.positions import Positions
from mlir_lens.text.edits import Edit, Span, difference

_PIECE_SIZE = 24_000
"""Characters that take some ten milliseconds to read."""


class OpenFile:
    def __init__(self, uri: str, text: str, version: int, encoding: str) -> None:
        self.uri = uri
        self.version = version
        self.is_published = False
        self._encoding = encoding
        self._failed_version: int | None = None
        self._start_afresh(text)

    def recover(self) -> None:
        """From a fault in the analysis: start again from the text, but only once for each version."""
        self.is_published = self._failed_version == self.version
        self._failed_version = self.version
        self._start_afresh(self.document.text)

    def _start_afresh(self, text: str) -> None:
        self.document = Document(text, dialects.upstream(), piece_size=_PIECE_SIZE)
        self.positions = Positions(self.document.buffer, self._encoding)

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        self.version, self.is_published = version, False
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self.document.apply(Edit(*self.positions.span(change.range), change.text))
            else:
                self.document.apply(difference(self.document.text, change.text))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.positions.range(span))
