"""textDocument/prepareRename and rename"""

from lsprotocol import types

from mlir_lens.ide.rename import CannotRename, prepare_rename, rename
from mlir_lens.lsp.features.code_actions import workspace_edit
from mlir_lens.lsp.server import Server
from mlir_lens.workspace.scheduling import Refused


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def on_prepare(params: types.PrepareRenameParams) -> types.Range:
        file = server.file(params.text_document.uri)
        try:
            return file.positions.range(prepare_rename(file.document, file.positions.offset(params.position)))
        except CannotRename as refusal:
            raise Refused(str(refusal)) from None

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def on_rename(params: types.RenameParams) -> types.WorkspaceEdit:
        file = server.file(params.text_document.uri)
        try:
            edits = rename(file.document, file.positions.offset(params.position), params.new_name)
        except CannotRename as refusal:
            raise Refused(str(refusal)) from None
        return workspace_edit(server, file, edits)
