"""textDocument/foldingRange and selectionRange"""

from lsprotocol import types

from mlir_lens.ide.folding import folds
from mlir_lens.ide.selection import selection_spans
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

_KINDS = {
    "comments": types.FoldingRangeKind.Comment,
    "aliases": types.FoldingRangeKind.Imports,
    "chunk": types.FoldingRangeKind.Region,
}
_MOST_STEPS = 100
"""The protocol nests them, and JSON cannot nest without end."""


def _selection(file: ClientFile, offset: int) -> types.SelectionRange:
    *inner, outermost = selection_spans(file.document, offset)[:_MOST_STEPS] or [Span(offset, offset)]
    selection = types.SelectionRange(file.positions.range(outermost))
    for span in reversed(inner):
        selection = types.SelectionRange(file.positions.range(span), selection)
    return selection


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folding(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
        found = folds(server.file(params.text_document.uri).document)
        if len(found) > (limit := server.client_supports("text_document.folding_range.range_limit", len(found))):
            found = sorted(sorted(found, key=lambda fold: fold.first_line - fold.last_line)[:limit])
        return [types.FoldingRange(first, last, kind=_KINDS.get(kind)) for first, last, kind in found]

    @server.feature(types.TEXT_DOCUMENT_SELECTION_RANGE)
    def selection(params: types.SelectionRangeParams) -> list[types.SelectionRange]:
        file = server.file(params.text_document.uri)
        return [_selection(file, file.positions.offset(position)) for position in params.positions]
