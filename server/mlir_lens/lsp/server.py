"""The server's state: its open files and settings."""

import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lsprotocol import types
from pygls import exceptions, uris
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from mlir_lens import __version__
from mlir_lens.lsp.inbox import Task
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.settings import Settings, SettingsError, settings_for
from mlir_lens.targets import UnknownChip, chip_named
from mlir_lens.trust import Trust, real

if TYPE_CHECKING:
    from mlir_lens.ide.background.pool import Pool

_log = logging.getLogger(__name__)

_Done = TypeVar("_Done")
_Result = TypeVar("_Result")


def path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class _Protocol(LanguageServerProtocol):
    """pygls's own store of documents is slow on large files, and splits lines at characters that LSP does not."""

    _server: "Server"

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """A handler may return the future of `Server.in_background`, and is then answered when that is done."""
        if not future.cancelled() and future.exception() is None and isinstance(later := future.result(), Future):
            self._server.awaited[msg_id] = later
            later.add_done_callback(partial(self._send_handler_result, msg_id=msg_id))
        else:
            self._server.awaited.pop(msg_id, None)
            super()._send_handler_result(future, msg_id=msg_id)

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        encoding = types.PositionEncodingKind(self.server_capabilities.position_encoding or "utf-16").value
        self._server.files[item.uri] = OpenFile(item.uri, item.text, item.version, encoding)
        self._server.apply_settings(self._server.files[item.uri])
        for listener in self._server.on_open:
            listener(self._server.files[item.uri])

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if params.text_document.uri in self._server.files:  # VS Code sends one more after "Revert and Close"
            self._server.file(params.text_document.uri).change(params.content_changes, params.text_document.version)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if file := self._server.files.pop(params.text_document.uri, None):
            file.supersede()
            for forget in self._server.on_close:
                forget(file)
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("mlir-lens", __version__, protocol_cls=_Protocol)
        self.files: dict[str, OpenFile] = {}
        self.options: Mapping[str, Any] = {}
        """The client's `mlirLens` settings."""
        self.trusts_workspace = False
        """Whether the programs that the workspace's files name may run. Only the client's first message can say so."""
        self.trusts_everything = False
        """The same for any project, as `serve --trust` says."""
        self.on_open: list[Callable[[OpenFile], None]] = []
        self.on_close: list[Callable[[OpenFile], None]] = []
        self.post: Callable[[Task], None]
        """Hands a task to the working thread, from any other. The loop sets it."""
        self.lens_sources: list[Callable[[OpenFile], list[types.CodeLens]]] = []
        """For code lenses other than the preview's."""
        self.awaited: dict[int | str, Future[Any]] = {}
        """The answers that are being worked out in the background, by request."""
        self.pool: Pool | None = None
        self._complaints: set[str] = set()

    @property
    def is_initialized(self) -> bool:
        return hasattr(self.protocol, "server_capabilities")

    @property
    def folders(self) -> tuple[Path, ...]:
        """Of the client's workspace."""
        return tuple(filter(None, map(path_of, list(self.workspace.folders) or [self.workspace.root_uri or ""])))

    def file(self, uri: str) -> OpenFile:
        """It becomes the first to be analysed."""
        if uri not in self.files:
            raise exceptions.JsonRpcInvalidParams(f"{uri} is not open")
        self.files[uri] = self.files.pop(uri)
        return self.files[uri]

    def in_background(self, work: Callable[[], _Done], then: Callable[[_Done], _Result]) -> Future[_Result]:
        """`work` gets a thread of its own, so it must not touch a document. `then` runs on the working thread."""
        result: Future[_Result] = Future()
        result.set_running_or_notify_cancel()  # `stoppable` makes one that can be cancelled

        def settle(outcome: Callable[[], _Result]) -> None:
            try:
                result.set_result(outcome())
            except Exception as error:
                fail(error)

        def fail(error: Exception) -> None:
            if not isinstance(error, exceptions.JsonRpcException):
                _log.error("work in the background failed", exc_info=error)
            result.set_exception(error)

        def run() -> None:
            try:
                self.post(partial(settle, partial(then, work())))
            except Exception as error:
                self.post(partial(fail, error))

        threading.Thread(target=run, daemon=True).start()
        return result

    def cancel(self, request: int | str) -> None:
        if answer := self.awaited.get(request):
            answer.cancel()

    def configure(self, options: Mapping[str, Any]) -> None:
        self.options = options
        self._complaints.clear()
        for file in self.files.values():
            self.apply_settings(file)

    def option(self, name: str) -> Any:
        """One of the client's settings, by its dotted name. Clients send them nested or flat."""
        group, _, member = name.partition(".")
        nested = self.options.get(group)
        return self.options.get(name, nested.get(member) if isinstance(nested, dict) else None)

    def apply_settings(self, file: OpenFile) -> None:
        """Where they have changed, the file's warnings are worked out again."""
        document, chips, listed = file.document, self.chips_for(file), self.option("warnings.ignore")
        ignored = frozenset(map(str, listed)) if listed and isinstance(listed, list) else self._settings(file).ignored
        if (chips, ignored) != (document.chips, document.ignored):
            document.chips, document.ignored = chips, ignored
            file.is_warned, file.sent_revision = False, -1

    def _settings(self, file: OpenFile) -> Settings:
        try:
            return settings_for(path) if (path := path_of(file.uri)) else Settings()
        except SettingsError as error:
            self.complain(str(error))
            return Settings()

    def trust_in(self, folder: Path | None) -> Trust:
        """What the client says holds for its workspace, and not for a folder elsewhere. An unsaved file has none."""
        folders = self.folders
        is_inside = not folder or not folders or any(real(folder).is_relative_to(real(each)) for each in folders)
        trust = Trust(self.trusts_everything or (self.trusts_workspace and is_inside), folders)
        return trust.including(folder) if folder else trust

    def trust_for(self, file: OpenFile) -> Trust:
        path, settings_file = path_of(file.uri), self._settings(file).file
        trust = self.trust_in(path and path.parent)
        return trust.including(settings_file.parent) if settings_file else trust

    def client_supports(self, capability: str, default: Any = False) -> Any:
        """The value of a client capability, by its dotted path."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return default if value is None else value

    def chips_for(self, file: OpenFile) -> ChipChoice:
        """The editor's setting overrides that of `mlir-lens.toml`."""
        try:
            name = self.options.get("target") or self._settings(file).target
            return ChipChoice(fallback=chip_named(str(name)) if name else None)
        except UnknownChip as error:
            self.complain(str(error))
            return ChipChoice()

    def complain(self, message: str) -> None:
        """Once, until the settings change."""
        if message not in self._complaints:
            self._complaints.add(message)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"mlir-lens: {message}"))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls would show each of these to the user."""
        if not isinstance(error, exceptions.JsonRpcException) or isinstance(error, exceptions.JsonRpcInternalError):
            _log.error("%s: %s", error, getattr(error, "data", ""))
