"""One language server with one open file, used as an editor would. It serves for any server, not only ours."""

import re
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from tools.raw_client import (
    DOCUMENT,
    SERVER,
    Json,
    Place,
    RawClient,
    change,
    encoded,
    hover,
    offset_of,
    opening,
    position,
)

Errors = dict[int, str]
"""The messages of a file's errors, by line."""

_INCREMENTAL_SYNC = 2
_CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}


class Session(RawClient):
    def __init__(self, command: Sequence[str] = SERVER, patience: float = 300) -> None:
        """`patience` seconds after our last message the server is ended, and a waiting call raises EOFError."""
        super().__init__(command, stderr=subprocess.DEVNULL)
        self.sent_at = time.perf_counter()
        """When the last message, already encoded, began to be written."""
        self._version, self._is_open, self._published = 0, False, dict[str, Json]()
        self._has_ended = threading.Event()
        threading.Thread(target=self._end_after, args=[patience], daemon=True).start()
        params = {"processId": None, "rootUri": None, "capabilities": _CAPABILITIES}
        try:
            sync = self._request("initialize", params)["capabilities"]["textDocumentSync"]
        except BaseException:
            self.__exit__()
            raise
        self._takes_ranges = (sync["change"] if isinstance(sync, dict) else sync) == _INCREMENTAL_SYNC
        self._text = ""  # kept up to date only for a server that takes no ranges
        self.send({"method": "initialized", "params": {}})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._has_ended.set()
        self.process.kill()
        with suppress(BrokenPipeError):
            self.process.communicate()

    def _end_after(self, patience: float) -> None:
        while not self._has_ended.wait(patience / 10):
            if time.perf_counter() - self.sent_at > patience:
                self.process.kill()
                return

    def send(self, *messages: Json) -> None:
        bodies = [encoded(message) for message in messages]
        self.sent_at = time.perf_counter()
        super().send(*bodies)

    def receive(self) -> Json:
        message = super().receive()
        if message.get("method") == "textDocument/publishDiagnostics":
            self._published = message["params"]
        return message

    def _request(self, method: str, params: Json) -> Json:
        return self.reply({"id": 1, "method": method, "params": params}).get("result")

    def open(self, text: str) -> None:
        self.close()
        self._version, self._is_open, self._text = self._version + 1, True, text
        self.send(opening(text, version=self._version))

    def close(self) -> None:
        if self._is_open:
            self.send({"method": "textDocument/didClose", "params": DOCUMENT})
        self._is_open = False

    def edit(self, line: int, column: int, text: str, end: Place | None = None) -> None:
        self._version += 1
        message = change(self._version, line, column, text, end)
        if not self._takes_ranges:
            (edit,) = message["params"]["contentChanges"]
            self._text = _replaced(self._text, edit["range"], text)
            message["params"]["contentChanges"] = [{"text": self._text}]
        self.send(message)

    def errors(self, until: Callable[[Errors], object] = lambda _: True) -> Errors:
        """Wait for errors of the present version that satisfy `until`."""
        while True:
            if self._published.get("version") == self._version:
                found: Errors = {}
                for each in self._published["diagnostics"]:
                    if each.get("severity", 1) == 1:
                        line = each["range"]["start"]["line"]
                        found[line] = found.get(line, "") + each["message"] + "\n"
                if until(found):
                    return found
            self.receive()

    def wait_for_code(self, code: str, *, is_wanted: bool) -> None:
        """Until the present version has a diagnostic with that code, or has none."""
        while self._published.get("version") != self._version or is_wanted != any(
            each.get("code") == code for each in self._published["diagnostics"]
        ):
            self.receive()

    def hover(self, line: int, column: int) -> Json:
        return self.reply(hover(1, line, column)).get("result")

    def hints(self, lines: int) -> list[Json]:
        """The inlay hints of the first lines."""
        covered = {"start": position(0, 0), "end": position(lines, 0)}
        return list(self._request("textDocument/inlayHint", {**DOCUMENT, "range": covered}))

    def actions(self, line: int, column: int, **context: Json) -> list[Json]:
        """The code actions that are enabled there."""
        cursor = {"start": position(line, column), "end": position(line, column)}
        params = {**DOCUMENT, "range": cursor, "context": {"diagnostics": [], **context}}
        return [each for each in self._request("textDocument/codeAction", params) or [] if not each.get("disabled")]

    def edits_of(self, action: Json) -> list[Json]:
        edit = action.get("edit") or (self._request("codeAction/resolve", action) or {}).get("edit") or {}
        return [each for file in edit.get("documentChanges", []) for each in file["edits"]]

    def text_after(self, action: Json, text: str) -> str:
        # From the end, so that each edit's place still holds. Edits at one place keep their order.
        edits = sorted(self.edits_of(action), key=lambda each: _place(each["range"]["start"]))
        for edit in reversed(edits):
            text = _replaced(text, edit["range"], edit["newText"])
        return text

    def megabytes(self, field: str = "VmHWM") -> float:
        """Of the server and its workers, on Linux. VmHWM is the peak of resident memory, and VmRSS the present."""

        def of(process: Path) -> float:
            kilobytes = re.findall(rf"{field}:\s*(\d+)", (process / "status").read_text())
            children = [child for file in process.glob("task/*/children") for child in file.read_text().split()]
            return sum(map(int, kilobytes)) / 1024 + sum(of(process.with_name(child)) for child in children)

        return of(Path("/proc", str(self.process.pid)))


def _place(position: Json) -> Place:
    return position["line"], position["character"]


def _replaced(text: str, range: Json, new: str) -> str:
    return text[: offset_of(text, *_place(range["start"]))] + new + text[offset_of(text, *_place(range["end"])) :]
