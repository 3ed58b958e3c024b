"""The client's settings, and the chip that follows from them."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from mlir_lens.lsp.features.preview import as_json, chip_json, place, wants_lenses
from mlir_lens.lsp.server import Server

CHIPS = "mlirLens/chips"
_SECTION = "mlirLens"
_NAMES = ("target", "warnings", "preview", "inlayHints")


def _lens_settings(server: Server) -> object:
    return wants_lenses(server), server.options.get("target")


def _ours(settings: object) -> dict[str, Any] | None:
    """Clients send them in our section, under dotted names, or bare. None where they do not mention us."""
    if not isinstance(settings, dict):
        return None
    if isinstance(section := settings.get(_SECTION), dict):
        return section
    dotted = {name.partition(".")[2]: settings[name] for name in settings if name.startswith(f"{_SECTION}.")}
    return dotted or (settings if any(name.partition(".")[0] in _NAMES for name in settings) else None)


def _configure(server: Server, options: Mapping[str, Any]) -> None:
    lenses, hints = _lens_settings(server), server.options.get("inlayHints")
    server.configure(options)
    if _lens_settings(server) != lenses and server.client_supports("workspace.code_lens.refresh_support"):
        server.workspace_code_lens_refresh(None)
    if server.options.get("inlayHints") != hints and server.client_supports("workspace.inlay_hint.refresh_support"):
        server.workspace_inlay_hint_refresh(None)


def register(server: Server) -> None:
    initial: dict[str, Any] = {}
    pushed: list[object] = []
    """Holds the last settings that the client has sent unasked."""

    def ask() -> None:
        def take(reply: Future[Any]) -> None:
            sections = None if reply.cancelled() or reply.exception() else reply.result()
            if sections and isinstance(sections[0], dict) and pushed[-1:] == before:
                _configure(server, {**initial, **sections[0]})

        before = pushed[-1:]
        if server.client_supports("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            server.workspace_configuration(params).add_done_callback(take)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        options = params.initialization_options
        server.trusts_workspace = isinstance(options, dict) and options.get("trusted") is True
        initial.update(_ours(options) or {})
        server.configure(initial)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        ask()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if (options := _ours(params.settings)) is None:
            ask()
        else:
            pushed[:] = [options]
            _configure(server, {**initial, **options})

    @server.feature(CHIPS)
    def on_chips(params: Any) -> list[dict[str, Any]]:
        from mlir_lens.ide.preview.chips import chosen_chips  # it brings the backends, and start-up time counts

        file, offset = place(server, as_json(params))
        return list(map(chip_json, chosen_chips(file.document, offset, server.chips_for(file))))
