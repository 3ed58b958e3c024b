"""textDocument/definition and references"""

from lsprotocol import types

from mlir_lens.ide import navigation
from mlir_lens.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | None:
        file = server.file(params.text_document.uri)
        span = navigation.definition(file.document, file.positions.offset(params.position))
        return span and file.location(span)

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        file = server.file(params.text_document.uri)
        offset = file.positions.offset(params.position)
        spans = navigation.references(file.document, offset, with_definition=params.context.include_declaration)
        return [file.location(span) for span in spans]
