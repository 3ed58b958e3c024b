"""Tells the client about an analysis that takes long."""

import itertools
import time

from lsprotocol import types

from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server

_SECONDS_UNANNOUNCED = 0.5


class Progress:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._tokens = (f"mlir-lens/analysis/{number}" for number in itertools.count())
        self._token: str | None = None
        self._file: OpenFile | None = None
        self._since = 0.0

    def working_on(self, file: OpenFile | None) -> None:
        """Call it before each slice of work, and with None when there is none."""
        server = self._server
        if file is not self._file:
            if self._token:
                server.progress(types.ProgressParams(self._token, types.WorkDoneProgressEnd()))
            self._file, self._since, self._token = file, time.monotonic(), None
        is_due = file and not self._token and time.monotonic() > self._since + _SECONDS_UNANNOUNCED
        if file and is_due and server.client_supports("window.work_done_progress"):
            self._token = next(self._tokens)
            server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(self._token))
            title = f"Reading {file.document.name}"
            server.progress(types.ProgressParams(self._token, types.WorkDoneProgressBegin(title)))
