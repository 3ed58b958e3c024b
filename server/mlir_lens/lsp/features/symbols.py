"""textDocument/documentSymbol and workspace/symbol"""

from collections.abc import Callable, Iterator
from itertools import islice

from lsprotocol import types

from mlir_lens.ide.completion.items import matcher
from mlir_lens.ide.outline import Entry, outline
from mlir_lens.ide.workspace_symbols import ScannedSymbol, scan
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.positions import Positions
from mlir_lens.lsp.server import Server
from mlir_lens.text.buffer import Buffer
from mlir_lens.workspace.symbol_index import Index

_MOST_SYMBOLS = 500
_KINDS = {
    "pass": types.SymbolKind.Event,
    "module": types.SymbolKind.Module,
    "function": types.SymbolKind.Function,
    "global": types.SymbolKind.Variable,
    "type": types.SymbolKind.Struct,
    "constant": types.SymbolKind.Constant,
}


def _nested(file: ClientFile, entry: Entry) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=entry.name,
        kind=_KINDS[entry.kind],
        detail=entry.detail,
        range=file.positions.range(entry.span),
        selection_range=file.positions.range(entry.name_span),
        children=[_nested(file, child) for child in entry.children],
    )


def _flattened(
    file: ClientFile, entries: list[Entry], container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for entry in entries:
        yield types.SymbolInformation(
            file.location(entry.span), entry.name, _KINDS[entry.kind], container_name=container
        )
        yield from _flattened(file, entry.children, entry.name)


def _scanned(uri: str, symbol: ScannedSymbol, positions: Positions) -> types.SymbolInformation:
    start = positions.units(symbol.before)
    ends = (types.Position(symbol.line, column) for column in (start, start + positions.units(symbol.spelling)))
    location = types.Location(uri, types.Range(*ends))
    return types.SymbolInformation(location, symbol.name, _KINDS[symbol.kind], container_name=symbol.container)


def _outlined(
    file: ClientFile, matches: Callable[[str], object], entries: list[Entry], container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for entry in entries:
        is_named = entry.name[0] in "@#!"
        if is_named and matches(entry.name):
            location = file.location(entry.name_span)
            yield types.SymbolInformation(location, entry.name, _KINDS[entry.kind], container_name=container)
        yield from _outlined(file, matches, entry.children, entry.name if is_named else container)


def register(server: Server) -> None:
    index = Index()

    def everywhere(query: str) -> Iterator[types.SymbolInformation]:
        matches, positions = matcher(query), Positions(Buffer(""), server.encoding)
        for uri, file in reversed(server.live.files.items()):
            if file.document.is_read:
                yield from _outlined(file, matches, outline(file.document))
            else:
                yield from (_scanned(uri, each, positions) for each in scan(file.document.text) if matches(each.name))
        opened = {file.path for file in server.live.files.values() if file.path}
        for path, symbol in index.search(query, server.live.folders, without=opened):
            yield _scanned(path.as_uri(), symbol, positions)

    @server.feature(types.WORKSPACE_SYMBOL)
    def in_the_workspace(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return list(islice(everywhere(params.query), _MOST_SYMBOLS))

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def in_a_file(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        file = server.file(params.text_document.uri)
        entries = outline(file.document)
        if server.client_supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_nested(file, entry) for entry in entries]
        return list(_flattened(file, entries))
