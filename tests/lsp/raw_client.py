"""A client that writes the protocol's bytes itself: for malformed messages, bursts and timing."""

import json
import subprocess
import sys
from contextlib import contextmanager

URI = "file:///large.mlir"
DOCUMENT = {"textDocument": {"uri": URI}}


class RawClient:
    def __init__(self, **options):
        command = [sys.executable, "-m", "mlir_lens", "serve"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)

    def send(self, *messages):
        """All in one write."""
        bodies = [
            each if isinstance(each, bytes) else json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages
        ]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def receive(self):
        """Fails on any output that is not the protocol's."""
        headers = dict(line.decode().strip().split(": ") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers["Content-Length"])))

    def ask(self, message):
        self.send(message)
        return self.receive()

    def until(self, is_wanted):
        """The messages up to the first that is wanted."""
        messages = [self.receive()]
        while not is_wanted(messages[-1]):
            messages.append(self.receive())
        return messages

    def reply(self, message):
        """It passes over the server's other messages."""
        self.send(message)
        return self.until(lambda each: each.get("id") == message["id"] and "method" not in each)[-1]


@contextmanager
def started(capabilities=None, options=None, **process):
    client = RawClient(**process)
    with client.process:
        try:
            params = {"capabilities": capabilities or {}, "initializationOptions": options}
            client.reply({"id": "first", "method": "initialize", "params": params})
            client.send({"method": "initialized", "params": {}})
            yield client
        finally:
            client.process.kill()


def opening(text, uri=URI):
    document = {"uri": uri, "languageId": "mlir", "version": 1, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": document}}


def hover(id, line, column=3):
    return {
        "id": id,
        "method": "textDocument/hover",
        "params": {**DOCUMENT, "position": {"line": line, "character": column}},
    }


def change(version, line, column, text, end=None):
    """`end` is the line and column up to which the old text goes."""
    start, end = ({"line": at[0], "character": at[1]} for at in ((line, column), end or (line, column)))
    changes = [{"range": {"start": start, "end": end}, "text": text}]
    document = {"uri": URI, "version": version}
    return {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}}
