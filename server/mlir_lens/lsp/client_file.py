"""An open file, in the protocol's terms."""

from pathlib import Path

from lsprotocol import types
from pygls import uris

from mlir_lens.lsp.positions import GivenPositions, Positions
from mlir_lens.text.edits import Edit, Span, difference
from mlir_lens.workspace.open_file import OpenFile

_DERIVED_SCHEMES = ("mlir-bytecode:", "mlir-dump:")
"""For the text of a bytecode file and for a dump of a log, which have the settings of that file's folder."""


def path_of(uri: str) -> Path | None:
    if uri.startswith(_DERIVED_SCHEMES):
        uri = "file:" + uri.partition(":")[2]
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class ClientFile(OpenFile):
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        super().__init__(item.uri, path_of(item.uri), item.text, item.version)
        self._encoding = encoding

    @property
    def positions(self) -> Positions:
        """For the offsets of its document."""
        if self.given:
            return GivenPositions(self.given, self._encoding)
        return Positions(self.document.buffer, self._encoding)

    def edit_for(self, change: types.TextDocumentContentChangeEvent) -> Edit:
        if isinstance(change, types.TextDocumentContentChangePartial):
            return Edit(*Positions(self.given_buffer, self._encoding).span(change.range), change.text)
        return difference(self.given_buffer.text, change.text)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.positions.range(span))
