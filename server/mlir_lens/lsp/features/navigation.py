"""textDocument/definition, references and documentHighlight"""

import os
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from mlir_lens.ide.locations import file_locations_at
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.trust import is_remote

_MOST_HIGHLIGHTS = 1_000
"""Those nearest to the cursor are sent."""


def _sources(server: Server, file: ClientFile, offset: int) -> Iterator[types.Location]:
    """The places that a `loc(...)` names. A relative path starts beside the file, or at a workspace folder."""
    for place in file_locations_at(file.document, offset):
        if is_remote(place.file):
            continue
        folders = [*([file.path.parent] if file.path else []), *server.live.folders]
        paths = [Path(place.file)] if Path(place.file).is_absolute() else [folder / place.file for folder in folders]
        if path := next(filter(os.path.isfile, paths), None):
            start = types.Position(*(min(max(number - 1, 0), 2**31 - 1) for number in (place.line, place.column)))
            yield types.Location(Path(os.path.normpath(path)).as_uri(), types.Range(start, start))


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | list[types.Location] | None:
        from mlir_lens.ide import navigation  # start-up time counts

        file, offset = server.place(params)
        if sources := list(_sources(server, file, offset)):
            return sources
        if span := navigation.definition(file.document, offset):
            return file.location(span)
        if record := navigation.record(file.document, offset):
            start = types.Position(record["line"], record["column"])
            return types.Location(Path(record["file"]).as_uri(), types.Range(start, start))
        return None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        from mlir_lens.ide import navigation  # start-up time counts

        file, offset = server.place(params)
        spans = navigation.references(file.document, offset, with_definition=params.context.include_declaration)
        return [file.location(span) for span in spans]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlights(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
        from mlir_lens.ide import navigation  # start-up time counts

        file, offset = server.place(params)
        kinds = {True: types.DocumentHighlightKind.Write, False: types.DocumentHighlightKind.Read}
        found = navigation.highlights(file.document, offset, most=_MOST_HIGHLIGHTS)
        return [types.DocumentHighlight(file.positions.range(each.span), kinds[each.is_definition]) for each in found]
