"""Tells the client about work that takes long."""

import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from lsprotocol import types

from mlir_lens.lsp.client_file import ClientFile

if TYPE_CHECKING:
    from mlir_lens.lsp.server import Server

_SECONDS_UNANNOUNCED = 0.5


class Bar:
    """It begins once the client has accepted its token, unless it has been ended by then."""

    def __init__(self, server: "Server", title: str, cancel: Callable[[], None] | None = None) -> None:
        self._progress, self._token = server.work_done_progress, f"mlir-lens/{uuid.uuid4()}"
        self._title, self._cancel = title, cancel
        self._has_begun = self._has_ended = False
        if server.client_supports("window.work_done_progress"):
            params = types.WorkDoneProgressCreateParams(self._token)
            server.window_work_done_progress_create(params).add_done_callback(self._begin)

    def _begin(self, reply: Future[None]) -> None:
        if self._has_ended or reply.cancelled() or reply.exception():
            return
        self._has_begun = True
        self._progress.begin(self._token, types.WorkDoneProgressBegin(self._title, cancellable=bool(self._cancel)))
        if cancel := self._cancel:
            self._progress.tokens[self._token].add_done_callback(lambda _: cancel())

    def end(self) -> None:
        self._has_ended = True
        if self._has_begun:
            self._progress.end(self._token, types.WorkDoneProgressEnd())


class Progress:
    """Of the analysis."""

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._bar: Bar | None = None
        self._file: ClientFile | None = None
        self._since = 0.0

    def working_on(self, file: ClientFile | None) -> None:
        """Call it before each slice of work, and with None when there is none."""
        if file is not self._file:
            if self._bar:
                self._bar.end()
            self._file, self._since, self._bar = file, time.monotonic(), None
        if file and not self._bar and time.monotonic() > self._since + _SECONDS_UNANNOUNCED:
            self._bar = Bar(self._server, f"Reading {file.document.name}")
