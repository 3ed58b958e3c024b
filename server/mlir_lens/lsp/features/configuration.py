"""The client's settings and folders, its news of files on disk, and the chip and release that follow."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens import releases
from mlir_lens.lsp.client_file import path_of
from mlir_lens.lsp.features.preview import as_json, chip_json, place, wants_lenses
from mlir_lens.lsp.server import Server
from mlir_lens.settings import SettingsError, release_in
from mlir_lens.text.diagnostics import Severity
from mlir_lens.workspace import ChosenRelease, Origin, Preferences

CHIPS = "mlirLens/chips"
RELEASE = "mlirLens/release"
_SECTION = "mlirLens"
_NAMES = ("mlir", "target", "warnings", "preview", "inlayHints")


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


def _release_setting(server: Server, earlier: object) -> ChosenRelease | None:
    """The user is told of a bad value when it is new."""
    value = server.option("mlir")
    try:
        number = release_in(None if value == "" else value, f"'{_SECTION}.mlir'")
    except SettingsError as error:
        if value != earlier:
            server.client.tell(Severity.ERROR, str(error))
        return None
    return ChosenRelease(number, Origin.EDITOR) if number else None


def _release_json(release: ChosenRelease | None) -> dict[str, Any]:
    return {
        "release": release and releases.name_of(release.number),
        "chosenBy": release.origin.value if release else "default",
        "source": str(release.source) if release and release.source else None,
        "releases": list(releases.BY_NAME),
    }


def _take(server: Server, options: Mapping[str, Any]) -> None:
    earlier, server.options = server.option("mlir"), options
    release = _release_setting(server, earlier) or server.release_flag
    target, listed = server.option("target"), server.option("warnings.ignore")
    ignored = frozenset(map(str, listed if isinstance(listed, list) else ()))
    server.live.prefer(Preferences(target=str(target) if target else None, ignored=ignored, release=release))
    server.live.tests.switch(is_on=server.option("lit.live") is not False)


def _take_folders(server: Server) -> None:
    uris = list(server.workspace.folders) or [server.workspace.root_uri or ""]
    server.live.folders = tuple(filter(None, map(path_of, uris)))


def _configure(server: Server, options: Mapping[str, Any]) -> None:
    lenses, hints = _lens_settings(server), server.options.get("inlayHints")
    _take(server, options)
    if _lens_settings(server) != lenses:
        server.refresh("code_lens")
    if server.options.get("inlayHints") != hints:
        server.refresh("inlay_hint")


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
        # Only this first message can give trust.
        server.live.trusts_folders = isinstance(options, dict) and options.get("trusted") is True
        _take_folders(server)
        initial.update(_ours(options) or {})
        _take(server, initial)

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

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        _take_folders(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        server.live.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if file := server.live.files.get(params.text_document.uri):
            server.live.saved(file)

    @server.feature(CHIPS)
    def on_chips(params: Any) -> list[dict[str, Any]]:
        from mlir_lens.ide.preview.chips import chosen_chips  # it brings the backends, and start-up time counts

        file, offset = place(server, as_json(params))
        return list(map(chip_json, chosen_chips(file.document, offset, server.live.configure(file).chips)))

    @server.feature(RELEASE)
    def on_release(params: Any) -> dict[str, Any]:
        match as_json(params):
            case {"textDocument": {"uri": str(uri)}}:
                server.tells_of_releases = True
                return _release_json(server.file(uri).release)
        raise JsonRpcInvalidParams("a textDocument is needed")
