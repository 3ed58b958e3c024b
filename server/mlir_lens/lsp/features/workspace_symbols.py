"""workspace/symbol"""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from mlir_lens.ide.outline import Entry, outline
from mlir_lens.ide.workspace_symbols import Index, ScannedSymbol, matches, scan
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.outline import KINDS
from mlir_lens.lsp.positions import Positions
from mlir_lens.lsp.server import Server
from mlir_lens.text.buffer import Buffer

_MOST_SYMBOLS = 500


def _scanned(uri: str, symbol: ScannedSymbol, positions: Positions) -> types.SymbolInformation:
    start = positions.units(symbol.before)
    ends = (types.Position(symbol.line, column) for column in (start, start + positions.units(symbol.spelling)))
    location = types.Location(uri, types.Range(*ends))
    return types.SymbolInformation(location, symbol.name, KINDS[symbol.kind], container_name=symbol.container)


def _outlined(
    file: ClientFile, query: str, entries: list[Entry], container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for entry in entries:
        is_named = entry.name[0] in "@#!"
        if is_named and matches(query, entry.name):
            location = file.location(entry.name_span)
            yield types.SymbolInformation(location, entry.name, KINDS[entry.kind], container_name=container)
        yield from _outlined(file, query, entry.children, entry.name if is_named else container)


def register(server: Server) -> None:
    index = Index()

    def everywhere(query: str) -> Iterator[types.SymbolInformation]:
        positions = Positions(Buffer(""), server.encoding)
        for uri, file in reversed(server.live.files.items()):
            if file.document.is_read:
                yield from _outlined(file, query, outline(file.document))
            else:
                yield from (
                    _scanned(uri, each, positions) for each in scan(file.document.text) if matches(query, each.name)
                )
        opened = {file.path for file in server.live.files.values() if file.path}
        for path, symbol in index.search(query, server.live.folders, without=opened):
            yield _scanned(path.as_uri(), symbol, positions)

    @server.feature(types.WORKSPACE_SYMBOL)
    def symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return list(islice(everywhere(params.query), _MOST_SYMBOLS))
