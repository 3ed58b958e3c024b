"""A client that writes the protocol's bytes itself: for malformed messages, bursts and timing."""

import json
import subprocess
import sys

URI = "file:///large.mlir"
DOCUMENT = {"textDocument": {"uri": URI}}


class RawClient:
    def __init__(self):
        command = [sys.executable, "-m", "mlir_lens", "serve"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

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


def opening(text):
    document = {"uri": URI, "languageId": "mlir", "version": 1, "text": text}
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
