"""Tells the client about work that takes long."""

import itertools
import time
from collections.abc import Callable
from concurrent.futures import Future

from lsprotocol import types

from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server

_SECONDS_UNANNOUNCED = 0.5
_tokens = (f"mlir-lens/{number}" for number in itertools.count())


class Bar:
    """It begins once the client has accepted its token, unless it has been ended by then."""

    def __init__(self, server: Server, title: str, cancel: Callable[[], None] | None = None) -> None:
        self._progress, self._token = server.work_done_progress, next(_tokens)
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

    def __init__(self, server: Server) -> None:
        self._server = server
        self._bar: Bar | None = None
        self._file: OpenFile | None = None
        self._since = 0.0

    def working_on(self, file: OpenFile | None) -> None:
        """Call it before each slice of work, and with None when there is none."""
        if file is not self._file:
            if self._bar:
                self._bar.end()
            self._file, self._since, self._bar = file, time.monotonic(), None
        if file and not self._bar and time.monotonic() > self._since + _SECONDS_UNANNOUNCED:
            self._bar = Bar(self._server, f"Reading {file.document.name}")
