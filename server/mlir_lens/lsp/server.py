"""The server: a live workspace, and what the client has said about itself."""

import logging
import time
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls import exceptions
from pygls.lsp.server import LanguageServer

from mlir_lens import __version__
from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.progress import Bar
from mlir_lens.lsp.protocol import Protocol, converter
from mlir_lens.settings import FILE_NAME
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.edits import Span
from mlir_lens.workspace import ChosenRelease
from mlir_lens.workspace.editor import Editor
from mlir_lens.workspace.live import LiveWorkspace

_log = logging.getLogger(__name__)

_RELEASE_CHANGED = "mlirLens/releaseChanged"
_SECONDS_UNANNOUNCED = 0.5
_WATCHED = ("**/*.td", f"**/{FILE_NAME}", "**/tablegen_compile_commands.yml")


class _AtAPosition(typing.Protocol):
    text_document: types.TextDocumentIdentifier
    position: types.Position


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, *, trusts_everything: bool = False, release: ChosenRelease | None = None) -> None:
        super().__init__("mlir-lens", __version__, protocol_cls=Protocol, converter_factory=converter)
        self.client = _Client(self)
        self.live = LiveWorkspace(self.client, trusts_everything=trusts_everything)
        self.release_flag = release
        """It holds where the client's settings name none."""
        self.tells_of_releases = False
        """Only a client that has asked for a release knows our notification."""
        self.options: Mapping[str, Any] = {}
        """The client's `mlirLens` settings."""
        self.lens_sources: list[Callable[[ClientFile], Iterable[types.CodeLens]]] = []
        """For code lenses other than the preview's."""
        self.fix_sources: list[Callable[[ClientFile, Span], Iterable[types.CodeAction]]] = []
        """For quick fixes other than those of the document's own diagnostics."""
        self.awaited: dict[int | str, Future[Any]] = {}
        """The answers that are being worked out in the background, by request."""

    @property
    def is_initialized(self) -> bool:
        return hasattr(self.protocol, "server_capabilities")

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.server_capabilities.position_encoding or "utf-16").value

    def file(self, uri: str) -> ClientFile:
        """It becomes the first to be analysed."""
        if uri not in self.live.files:
            raise exceptions.JsonRpcInvalidParams(f"{uri} is not open")
        return self.live.touch(uri)

    def place(self, params: _AtAPosition) -> tuple[ClientFile, int]:
        """The file and the offset that a request is about."""
        file = self.file(params.text_document.uri)
        return file, file.positions.offset(params.position)

    def cancel(self, request: int | str) -> None:
        if answer := self.awaited.get(request):
            answer.cancel()

    def option(self, name: str) -> Any:
        """One of the client's settings, by its dotted name. Clients send them nested or flat."""
        group, _, member = name.partition(".")
        nested = self.options.get(group)
        return self.options.get(name, nested.get(member) if isinstance(nested, dict) else None)

    def client_supports(self, capability: str, default: Any = False) -> Any:
        """The value of a client capability, by its dotted path."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return default if value is None else value

    def refresh(self, *features: str) -> None:
        """Have the client ask for them again, if it can: `code_lens`, `inlay_hint` or `semantic_tokens`."""
        for feature in features:
            if self.client_supports(f"workspace.{feature}.refresh_support"):
                getattr(self, f"workspace_{feature}_refresh")(None)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, message))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls would show each of these to the user."""
        if not isinstance(error, exceptions.JsonRpcException) or isinstance(error, exceptions.JsonRpcInternalError):
            _log.error("%s: %s", error, getattr(error, "data", ""))


class _Client(Editor[ClientFile]):
    """Passes on what the workspace tells."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._being_read: ClientFile | None = None
        self._since = 0.0
        self._bar: Bar | None = None
        self._is_watching = False

    def tell(self, severity: Severity, message: str) -> None:
        self._server.show(f"mlir-lens: {message}")

    def withheld(self, programs: Sequence[str], settings_file: Path) -> None:
        message = f"mlir-lens: {' and '.join(programs)} will not run: {settings_file} is in no trusted workspace"
        self._server.show(message, types.MessageType.Info)

    def reading(self, file: ClientFile | None) -> None:
        if file is not self._being_read:
            if self._bar:
                self._bar.end()
            self._being_read, self._since, self._bar = file, time.monotonic(), None
        if file and not self._bar and time.monotonic() > self._since + _SECONDS_UNANNOUNCED:
            self._bar = Bar(self._server, f"Reading {file.document.name}")

    def show_diagnostics(self, file: ClientFile) -> None:
        self._server.text_document_publish_diagnostics(diagnostics.published(file))

    def dialects_loaded(self) -> None:
        """Only the client can tell us of a file in a new folder that a glob matches."""
        can_watch = self._server.client_supports("workspace.did_change_watched_files.dynamic_registration")
        if can_watch and not self._is_watching:
            self._is_watching = True
            options = types.DidChangeWatchedFilesRegistrationOptions(list(map(types.FileSystemWatcher, _WATCHED)))
            watch = types.Registration("projects", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._server.client_register_capability(types.RegistrationParams([watch]))

    def dialects_changed(self) -> None:
        self._server.refresh("semantic_tokens", "inlay_hint")

    def release_changed(self, file: ClientFile) -> None:
        if self._server.tells_of_releases:
            self._server.protocol.notify(_RELEASE_CHANGED, {"textDocument": {"uri": file.uri}})

    def targets_changed(self) -> None:
        self._server.refresh("code_lens", "inlay_hint")

    def test_results_changed(self) -> None:
        self._server.refresh("code_lens")
