"""textDocument/formatting and textDocument/rangeFormatting. The style is mlir-opt's, whatever the editor's tab size."""

from lsprotocol import types

from mlir_lens.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def on_formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        from mlir_lens.ide.formatting import formatting_edits  # start-up time counts

        file = server.file(params.text_document.uri)
        return list(map(file.positions.edit, formatting_edits(file.document)))

    @server.feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
    def on_range_formatting(params: types.DocumentRangeFormattingParams) -> list[types.TextEdit]:
        from mlir_lens.ide.formatting import formatting_edits  # start-up time counts

        file = server.file(params.text_document.uri)
        return list(map(file.positions.edit, formatting_edits(file.document, file.positions.span(params.range))))
