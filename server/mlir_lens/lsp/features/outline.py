"""textDocument/documentSymbol"""

from collections.abc import Iterator

from lsprotocol import types

from mlir_lens.ide.outline import Entry, outline
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server

KINDS = {
    "module": types.SymbolKind.Module,
    "function": types.SymbolKind.Function,
    "global": types.SymbolKind.Variable,
    "type": types.SymbolKind.Struct,
    "constant": types.SymbolKind.Constant,
}


def _nested(file: ClientFile, entry: Entry) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=entry.name,
        kind=KINDS[entry.kind],
        detail=entry.detail,
        range=file.positions.range(entry.span),
        selection_range=file.positions.range(entry.name_span),
        children=[_nested(file, child) for child in entry.children],
    )


def flattened(
    file: ClientFile, entries: list[Entry], container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for entry in entries:
        yield types.SymbolInformation(
            file.location(entry.span), entry.name, KINDS[entry.kind], container_name=container
        )
        yield from flattened(file, entry.children, entry.name)


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        file = server.file(params.text_document.uri)
        entries = outline(file.document)
        if server.client_supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_nested(file, entry) for entry in entries]
        return list(flattened(file, entries))
