"""textDocument/inlayHint"""

from lsprotocol import types

from mlir_lens.ide.inlay_hints import inlay_hints, uniformity_hints
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

_MOST_LINES = 5_000
"""Some clients ask for the whole file at each keystroke."""


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def on_inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint]:
        file = server.file(params.text_document.uri)
        start, end = file.positions.span(params.range)
        span = Span(start, min(end, file.document.buffer.line_start(params.range.start.line + _MOST_LINES)))
        hints = [
            types.InlayHint(file.positions.position(offset), label, types.InlayHintKind.Type)
            for offset, label in inlay_hints(file.document, span)
        ]
        if server.option("inlayHints.uniformity") is True:
            hints += (
                types.InlayHint(file.positions.position(offset), label, padding_left=True)
                for offset, label in uniformity_hints(file.document, span)
            )
        return hints
