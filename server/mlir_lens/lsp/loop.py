"""The server's one working thread: messages come first, and analysis fills the time between them."""

import logging
import sys
import time
from functools import partial
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.garbage import Collector
from mlir_lens.lsp.inbox import Inbox, Message, cancelled_by
from mlir_lens.lsp.preparing import Preparations
from mlir_lens.lsp.server import Server

_log = logging.getLogger(__name__)

_ABOUT_ONE_PLACE = frozenset(
    {
        types.TEXT_DOCUMENT_COMPLETION,
        types.TEXT_DOCUMENT_DEFINITION,
        types.TEXT_DOCUMENT_HOVER,
        types.TEXT_DOCUMENT_INLAY_HINT,
        types.TEXT_DOCUMENT_SELECTION_RANGE,
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE,
        types.TEXT_DOCUMENT_SIGNATURE_HELP,
    }
)
"""These are answered at once. Other requests about a file wait until it is read, without holding these up."""
_SECONDS_BETWEEN_COLLECTIONS = 1.0
"""In a stream of messages that leaves no idle moment."""
_SECONDS_BEFORE_A_SWITCH = 0.0005
"""By default, the thread that reads a keystroke would wait 5 ms for one that is analysing."""


def _is_analysed_for(method: str, file: ClientFile) -> bool:
    """Code actions mend the warnings too, and would otherwise find them all in one step."""
    return file.is_published and (file.is_warned or method != types.TEXT_DOCUMENT_CODE_ACTION)


class Loop:
    def __init__(self, server: Server, input: BinaryIO, output: BinaryIO) -> None:
        self._server, self._live = server, server.live
        self._inbox = Inbox(input, lambda message: server.live.scheduler.post(partial(self._receive, message)))
        self._postponed: list[tuple[Message, ClientFile, int]] = []
        self._preparations = Preparations(server.protocol)
        self._collected_at = time.monotonic()
        self._is_shut_down = self._has_ended = False
        server.protocol.write_to(output)

    def run(self) -> None:
        """Until the client's stream ends."""
        self._collector = Collector()
        sys.setswitchinterval(_SECONDS_BEFORE_A_SWITCH)
        while not self._has_ended:
            self._step()

    def _step(self) -> None:
        """A message that arrives meanwhile waits for its end."""
        scheduler = self._live.scheduler
        if scheduler.is_idle and (self._resume() or self._work()):
            return
        if scheduler.is_idle or time.monotonic() > self._collected_at + _SECONDS_BETWEEN_COLLECTIONS:
            self._collector.between_messages(sum(file.document.buffer.length for file in self._live.files.values()))
            self._collected_at = time.monotonic()
        scheduler.run_next()

    def _work(self) -> bool:
        files, preparations = self._live.files.values(), self._preparations
        awaited = [file for _, file, _ in self._postponed if file.is_published]
        if not (awaited or (files and all(file.is_published for file in files))):
            return self._live.work()
        return preparations.for_warnings.work() or self._live.work(awaited) or preparations.ahead_of_need.work()

    def _receive(self, message: Message | None) -> None:
        if message is None:
            self._has_ended = True
        elif (request := cancelled_by(message)) is not None:
            self._server.cancel(request)
        elif file := self._awaited_file(message):
            self._postponed.append((message, file, file.version))
        else:
            self._handle(message)

    def _awaited_file(self, message: Message) -> ClientFile | None:
        match message:
            case {"id": _, "method": str(method), "params": {"textDocument": {"uri": str(uri)}}}:
                file = self._live.files.get(uri)
                if file and (file.awaits_dialects or not (method in _ABOUT_ONE_PLACE or self._is_ready(file))):
                    return file
                preparation = self._preparations.for_requests.get(method)
                if file and preparation and not (preparation.is_done and _is_analysed_for(method, file)):
                    return file
        return None

    @staticmethod
    def _is_ready(file: ClientFile) -> bool:
        try:
            return file.is_published or file.document.is_read
        except Exception:
            _log.exception("analysing %s failed", file.uri)
            return True

    def _resume(self) -> bool:
        """Deal with a postponed request that need wait no longer. Returns whether there was one."""
        for at, (message, file, version) in enumerate(self._postponed):
            is_superseded = self._live.files.get(file.uri) is not file or file.version != version
            is_dropped = is_superseded or self._inbox.is_cancelled(message)
            if is_dropped or _is_analysed_for(message["method"], file):
                preparation = self._preparations.for_requests.get(message["method"])
                if is_dropped or not (preparation and preparation.work()):
                    del self._postponed[at]
                    self._handle(message, is_superseded=is_superseded)
                return True
        return False

    def _shut_down(self) -> None:
        """Every request is answered before that one."""
        postponed, self._postponed = self._postponed, []
        for message, _, _ in postponed:
            self._handle(message, is_superseded=True)
        for request in list(self._server.awaited):
            self._server.cancel(request)
        self._server.client.reading(None)
        self._live.shut_down()
        self._is_shut_down = True

    def _handle(self, message: Message, *, is_superseded: bool = False) -> None:
        protocol = self._server.protocol
        refusal: tuple[int, str] | None = None
        if not message:
            refusal = types.ErrorCodes.ParseError.value, "the message is not a JSON object"
        elif self._inbox.is_cancelled(message):
            refusal = types.LSPErrorCodes.RequestCancelled.value, "the request was cancelled"
        elif is_superseded:
            refusal = types.LSPErrorCodes.ContentModified.value, "the file has changed"
        elif message.get("jsonrpc") != "2.0" or not message.keys() & {"method", "result", "error"}:
            refusal = types.ErrorCodes.InvalidRequest.value, "the message is not one of JSON-RPC 2.0"
        elif not self._server.is_initialized and message.get("method") not in (types.INITIALIZE, types.EXIT):
            refusal = types.ErrorCodes.ServerNotInitialized.value, "the server has not been initialized"
        elif self._is_shut_down and message.get("method") != types.EXIT:
            refusal = types.ErrorCodes.InvalidRequest.value, "the server has been shut down"
        else:
            if message.get("method") == types.SHUTDOWN:
                self._shut_down()
            try:
                protocol.handle_message(protocol.structure_message({"params": None, **message}))
            except JsonRpcException:
                refusal = types.ErrorCodes.InvalidParams.value, "the parameters do not fit the method"
        self._inbox.done_with(message)
        if refusal and (not message or ("id" in message and not message.keys() & {"result", "error"})):
            protocol.refuse(message.get("id"), *refusal)
