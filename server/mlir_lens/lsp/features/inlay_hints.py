"""textDocument/inlayHint"""

from lsprotocol import types

from mlir_lens.ide.inlay_hints import inlay_hints
from mlir_lens.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def on_inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint]:
        file = server.file(params.text_document.uri)
        return [
            types.InlayHint(file.positions.position(offset), label, types.InlayHintKind.Type)
            for offset, label in inlay_hints(file.document, file.positions.span(params.range))
        ]
