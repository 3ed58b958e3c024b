"""A client that writes the protocol's bytes itself: for malformed messages, bursts and timing."""

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tools import MLIR_LENS

Json = Any
Place = tuple[int, int]
"""A line, and a column in UTF-16 units."""

SERVER = (*MLIR_LENS, "serve")
URI = "file:///large.mlir"
DOCUMENT = {"textDocument": {"uri": URI}}


class RawClient:
    def __init__(self, command: Sequence[str] = SERVER, stderr: int = subprocess.PIPE, **options: Any) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, **options
        )
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout

    def send(self, *messages: Json) -> None:
        """All in one write."""
        bodies = [each if isinstance(each, bytes) else encoded(each) for each in messages]
        self._input.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        self._input.flush()

    def receive(self) -> Json:
        """Fails on any output that is not the protocol's."""
        headers = {}
        while (line := self._output.readline()) != b"\r\n":
            if not line:
                raise EOFError("the server has ended")
            name, value = line.decode().strip().split(": ")
            headers[name] = value
        return json.loads(self._output.read(int(headers["Content-Length"])))

    def ask(self, message: Json) -> Json:
        self.send(message)
        return self.receive()

    def until(self, is_wanted: Callable[[Json], object]) -> list[Json]:
        """The messages up to the first that is wanted."""
        messages = [self.receive()]
        while not is_wanted(messages[-1]):
            messages.append(self.receive())
        return messages

    def reply(self, message: Json) -> Json:
        """It passes over the server's other messages."""
        self.send(message)
        return self.until(lambda each: each.get("id") == message["id"] and "method" not in each)[-1]


@contextmanager
def started(capabilities: Json = None, options: Json = None, **process: Any) -> Iterator[RawClient]:
    client = RawClient(**process)
    with client.process:
        try:
            params = {"capabilities": capabilities or {}, "initializationOptions": options}
            client.reply({"id": "first", "method": "initialize", "params": params})
            client.send({"method": "initialized", "params": {}})
            yield client
        finally:
            client.process.kill()


def encoded(message: Json) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **message}).encode()


def position(line: int, column: int) -> Json:
    return {"line": line, "character": column}


def offset_of(text: str, line: int, column: int) -> int:
    rest = "".join(text.split("\n", line)[line:])
    return len(text) - len(rest) + len(rest[:column].encode("utf-16-le")[: 2 * column].decode("utf-16-le"))


def opening(text: str, uri: str = URI, version: int = 1) -> Json:
    document = {"uri": uri, "languageId": "mlir", "version": version, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": document}}


def hover(id: int | str, line: int, column: int = 3) -> Json:
    return {"id": id, "method": "textDocument/hover", "params": {**DOCUMENT, "position": position(line, column)}}


def change(version: int, line: int, column: int, text: str, end: Place | None = None) -> Json:
    """`end` is the place up to which the old text goes."""
    changes = [{"range": {"start": position(line, column), "end": position(*end or (line, column))}, "text": text}]
    document = {"uri": URI, "version": version}
    return {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}}
