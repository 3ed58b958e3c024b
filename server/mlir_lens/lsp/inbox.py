"""Reads the client's messages on a thread of its own, so that the server can see what is waiting."""

import queue
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from pygls import io_

Message = dict[str, Any]
Task = Callable[[], None]


class Inbox:
    """To pygls's reader it stands in for the protocol."""

    def __init__(self, stream: BinaryIO) -> None:
        self._messages: queue.SimpleQueue[Message | Task | None] = queue.SimpleQueue()
        self._waiting: dict[int | str, bool] = {}
        """For each request that has no answer yet: whether it is cancelled."""
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def _read(self, stream: BinaryIO) -> None:
        try:
            io_.run(threading.Event(), stream, self, error_handler=lambda *_: self._messages.put({}))  # type: ignore[arg-type]
        finally:
            self._messages.put(None)

    def structure_message(self, data: Message) -> Message:
        return data

    def handle_message(self, message: Message) -> None:
        if message.get("method") == "$/cancelRequest":
            if (id := message["params"]["id"]) in self._waiting:
                self._waiting[id] = True
            return
        if "method" in message and "id" in message:
            self._waiting[message["id"]] = False
        self._messages.put(message)

    def post(self, task: Task) -> None:
        """Any thread may hand the working thread something to do."""
        self._messages.put(task)

    @property
    def is_empty(self) -> bool:
        return self._messages.empty()

    def take(self) -> Message | Task | None:
        """None after the last message, and an empty one for text that is not JSON."""
        return self._messages.get()

    def is_cancelled(self, message: Message) -> bool:
        return "method" in message and self._waiting.get(message.get("id", ""), False)

    def done_with(self, message: Message) -> None:
        if "method" in message:
            self._waiting.pop(message.get("id", ""), None)
