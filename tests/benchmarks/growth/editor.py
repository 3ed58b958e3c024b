"""The language server in this process, so that its work can be counted and timed on the thread that does it."""

import io
import json
from concurrent.futures import Future

from mlir_lens.lsp.features import make_server
from tools.raw_client import DOCUMENT, URI, change, opening, position

_CAPABILITIES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}, "disabledSupport": True}}}


class Refused(Exception):
    """The work that was to be measured does not apply to the input."""


class Editor:
    def __init__(self, text):
        """The tasks of workers are done at once, on this thread."""
        self.server, self._output, self._version = make_server(trusts_everything=False), io.BytesIO(), 1
        self.live = self.server.live
        self.server.protocol.write_to(self._output)
        self.live.in_a_worker = _at_once
        self.send({"id": 0, "method": "initialize", "params": {"capabilities": _CAPABILITIES}})
        self.send(opening(text))
        self.file = self.live.files[URI]

    def send(self, message):
        self._output.seek(0)
        self._output.truncate()
        protocol = self.server.protocol
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))

    def request(self, method, **params):
        self.send({"id": 1, "method": method, "params": {**DOCUMENT, **params}})
        while self.server.awaited:
            self.live.scheduler.run_next()
        if b'"error"' in self._reply[:40]:
            raise Refused(json.loads(self._reply)["error"]["message"])

    @property
    def _reply(self):
        return self._output.getvalue().rpartition(b"\r\n\r\n")[2]

    @property
    def result(self):
        """Of the last request."""
        return json.loads(self._reply)["result"]

    def place_of(self, needle):
        """Just inside its last occurrence."""
        return position(*self.file.document.buffer.position(self.file.document.text.rindex(needle) + 1))

    def edit(self, line, column, text, end=None):
        self._version += 1
        self.send(change(self._version, line, column, text, end))

    def publish_errors(self):
        while not self.file.is_published:
            self.live.work()
        return self

    def finish(self):
        while self.live.work():
            pass
        return self


def _at_once(file, title, task, then):
    answer = then(task(file.document))
    if isinstance(answer, Future):
        return answer
    done = Future()
    done.set_result(answer)
    return done
