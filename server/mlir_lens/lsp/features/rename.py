"""textDocument/prepareRename and rename"""

from lsprotocol import types

from mlir_lens.lsp.features.code_actions import workspace_edit
from mlir_lens.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def on_prepare(params: types.PrepareRenameParams) -> types.Range:
        from mlir_lens.ide.rename import prepare_rename  # start-up time counts

        file, offset = server.place(params)
        return file.positions.range(prepare_rename(file.document, offset))

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def on_rename(params: types.RenameParams) -> types.WorkspaceEdit:
        from mlir_lens.ide.rename import rename  # start-up time counts

        file, offset = server.place(params)
        return workspace_edit(server, file, rename(file.document, offset, params.new_name))
