"""The client's settings, and the chip that follows from them."""

from typing import Any

from lsprotocol import types

from mlir_lens.ide.preview.chips import chosen_chips
from mlir_lens.lsp.features.preview import as_json, chip_json, place, wants_lenses
from mlir_lens.lsp.server import Server

CHIPS = "mlirLens/chips"


def _lens_settings(server: Server) -> object:
    return wants_lenses(server), server.options.get("target")


def register(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        options = params.initialization_options
        server.trusts_workspace = isinstance(options, dict) and options.get("trusted") is True
        server.configure(options)

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        lenses, hints = _lens_settings(server), server.options.get("inlayHints")
        server.configure(params.settings)
        if _lens_settings(server) != lenses and server.client_supports("workspace.code_lens.refresh_support"):
            server.workspace_code_lens_refresh(None)
        if server.options.get("inlayHints") != hints and server.client_supports("workspace.inlay_hint.refresh_support"):
            server.workspace_inlay_hint_refresh(None)

    @server.feature(CHIPS)
    def on_chips(params: Any) -> list[dict[str, Any]]:
        file, offset = place(server, as_json(params))
        return list(map(chip_json, chosen_chips(file.document, offset, server.chips_for(file))))
