"""A document as the client knows it."""

from collections.abc import Iterable
from urllib.parse import unquote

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
        """Whether the errors of this version have been sent."""
        self.is_warned = False
        """Whether its warnings are complete too."""
        self.sent: list[types.Diagnostic] = []
        self.sent_revision = 0
        """The document's `warnings_revision` when they were sent."""
        self.document = Document(
            text, dialects.upstream(), name=unquote(uri.rpartition("/")[2]), piece_size=_PIECE_SIZE
        )
        self.positions = Positions(self.document.buffer, encoding)
        self._failures = 0

    def analysis_failed(self) -> None:
        """The document starts again from its text, but is given up until the next edit if that fails too."""
        self._failures += 1
        self.is_published = self.is_warned = self._failures > 1

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        self.version, self.is_published, self.is_warned, self._failures = version, False, False, 0
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self.document.apply(Edit(*self.positions.span(change.range), change.text))
            else:
                self.document.apply(difference(self.document.text, change.text))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.positions.range(span))
