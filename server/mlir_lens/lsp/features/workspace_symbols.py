"""workspace/symbol"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lsprotocol import types
from pygls import uris

from mlir_lens.ide.outline import Entry, outline
from mlir_lens.ide.workspace_symbols import Index, ScannedSymbol, matches, scan
from mlir_lens.lsp.features.outline import KINDS
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.positions import Positions
from mlir_lens.lsp.server import Server
from mlir_lens.text.buffer import Buffer

_MOST_SYMBOLS = 500


def path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def workspace_folders(server: Server) -> list[Path]:
    folders = list(server.workspace.folders) or [server.workspace.root_uri or ""]
    return [path for uri in folders if (path := path_of(uri))]


def _scanned(uri: str, symbol: ScannedSymbol, positions: Positions) -> types.SymbolInformation:
    start = positions.units(symbol.before)
    ends = (types.Position(symbol.line, column) for column in (start, start + positions.units(symbol.spelling)))
    location = types.Location(uri, types.Range(*ends))
    return types.SymbolInformation(location, symbol.name, KINDS[symbol.kind], container_name=symbol.container)


def _outlined(
    file: OpenFile, query: str, entries: list[Entry], container: str | None = None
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
        positions = Positions(Buffer(""), types.PositionEncodingKind(server.workspace.position_encoding).value)
        for uri, file in reversed(server.files.items()):
            if file.document.is_read:
                yield from _outlined(file, query, outline(file.document))
            else:
                yield from (
                    _scanned(uri, each, positions) for each in scan(file.document.text) if matches(query, each.name)
                )
        opened = {path for uri in server.files if (path := path_of(uri))}
        for path, symbol in index.search(query, workspace_folders(server), without=opened):
            yield _scanned(path.as_uri(), symbol, positions)

    @server.feature(types.WORKSPACE_SYMBOL)
    def symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return list(islice(everywhere(params.query), _MOST_SYMBOLS))
