"""Tells the client about work that takes long."""

import uuid
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from lsprotocol import types

if TYPE_CHECKING:
    from mlir_lens.lsp.server import Server


class Bar:
    """It begins once the client has accepted its token, unless it has been ended by then."""

    def __init__(
        self, server: "Server", title: str, cancel: Callable[[], None] | None = None, *, has_percentage: bool = False
    ) -> None:
        self._progress, self._token = server.work_done_progress, f"mlir-lens/{uuid.uuid4()}"
        self._title, self._cancel = title, cancel
        self._percentage = 0 if has_percentage else None
        self._has_begun = self._has_ended = False
        if server.client_supports("window.work_done_progress"):
            params = types.WorkDoneProgressCreateParams(self._token)
            server.window_work_done_progress_create(params).add_done_callback(self._begin)

    def _begin(self, reply: Future[None]) -> None:
        if self._has_ended or reply.cancelled() or reply.exception():
            return
        self._has_begun = True
        self._progress.begin(
            self._token,
            types.WorkDoneProgressBegin(self._title, cancellable=bool(self._cancel), percentage=self._percentage),
        )
        if cancel := self._cancel:
            self._progress.tokens[self._token].add_done_callback(lambda _: cancel())

    def show(self, percentage: int, message: str) -> None:
        """The protocol wants the percentage never to fall."""
        if self._has_begun and not self._has_ended:
            self._percentage = max(percentage, self._percentage or 0)
            self._progress.report(
                self._token, types.WorkDoneProgressReport(message=message, percentage=self._percentage)
            )

    def end(self) -> None:
        self._has_ended = True
        if self._has_begun:
            self._progress.end(self._token, types.WorkDoneProgressEnd())
