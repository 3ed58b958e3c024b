"""Reads the client's messages on a thread of its own, so that the server can see what is waiting."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

Message = dict[str, Any]

_LENGTH = re.compile(rb"content-length:[ \t]*([0-9]{1,10})\s*", re.IGNORECASE)


def cancelled_by(message: Message) -> int | str | None:
    """The request that it cancels, if that is what it does."""
    match message:
        case {"method": "$/cancelRequest", "params": {"id": int() | str() as id}}:
            return id
    return None


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    """pygls's own reader knows only one spelling of the header."""
    length = None
    while line := stream.readline():
        if found := _LENGTH.fullmatch(line):
            length = int(found[1])
        elif length is not None and not line.strip():
            yield stream.read(length)
            length = None


class Inbox:
    def __init__(self, stream: BinaryIO, deliver: Callable[[Message | None], None]) -> None:
        """It delivers None after the last message, and an empty one for text that is not JSON."""
        self._deliver = deliver
        self._waiting: dict[int | str, bool] = {}
        """For each request that has not been taken up yet: whether it is cancelled."""
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def _read(self, stream: BinaryIO) -> None:
        try:
            for body in _bodies(stream):
                try:
                    self._receive(json.loads(body))
                except (ValueError, TypeError, AttributeError, RecursionError):
                    self._deliver({})
        finally:
            self._deliver(None)

    def _receive(self, message: Message) -> None:
        if (id := cancelled_by(message)) is not None and id in self._waiting:
            self._waiting[id] = True
        elif message.get("method") and "id" in message:
            self._waiting[message["id"]] = False
        self._deliver(message)

    def is_cancelled(self, message: Message) -> bool:
        return "method" in message and self._waiting.get(message.get("id", ""), False)

    def done_with(self, message: Message) -> None:
        if "method" in message:
            self._waiting.pop(message.get("id", ""), None)
