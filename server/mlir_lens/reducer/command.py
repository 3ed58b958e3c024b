"""The user's test: a shell command that is run on each candidate."""

import os
import re
import shlex
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, NamedTuple

from mlir_lens.process import Child

PLACEHOLDER = "{}"

_KEPT_OUTPUT = 2000
_SECONDS_TO_DRAIN = 1
_PLAIN_PATH = re.compile(r"[\w./+-]+")
_SHELL_TOKEN = re.compile(r"\{\}|\\[^{']|\$\(|.", re.DOTALL)


class Outcome(NamedTuple):
    status: int | None
    """None if it ran out of time."""
    seconds: float
    output: str
    """The end of what it printed."""


def with_path(command: str, path: str) -> str:
    """The shell reads each `{}` as exactly the path, whether or not the user has put quotes around it."""
    if sys.platform == "win32":
        return re.sub(r'"?\{\}"?', lambda _: f'"{path}"', command)
    spellings = {"'": path.replace("'", "'\\''"), '"': re.sub(r'[\\"$`]', r"\\\g<0>", path), "(": shlex.quote(path)}
    opened, pieces, at = ["("], [], 0
    while found := _SHELL_TOKEN.match(command, at):
        token, within = found[0], opened[-1]
        if within == "'" and token != PLACEHOLDER:
            token = token[0]
        elif command.startswith("\\'", at):
            token = "\\'"
        at += len(token)
        pieces.append(spellings[within] if token == PLACEHOLDER else token)
        if token == {"(": ")"}.get(within, within):
            opened = opened[:-1] or ["("]
        elif token == "$(" or (within == "(" and token in ("'", '"', "(")):
            opened.append(token[-1])
    return "".join(pieces)


def plain_temporary_folder() -> str:
    """If there is one, a folder whose path a second shell reads as it is, as in `sh -c 'grep x {}'`."""
    usual = tempfile.gettempdir()
    folders = [usual] if sys.platform == "win32" else [usual, "/tmp", "/var/tmp"]
    return next((each for each in folders if _PLAIN_PATH.fullmatch(each) and os.access(each, os.W_OK)), usual)


class TestCommand:
    def __init__(self, command: str, folder: Path, name: str) -> None:
        """Candidates keep the file's name, for its suffix, but no character that a second shell would act on."""
        self._path = folder / (re.sub(r"[^A-Za-z0-9_.-]", "_", name)[-100:])
        line = with_path(command, str(self._path))
        self._shell = f'cmd /s /c "{line}"' if sys.platform == "win32" else ["/bin/sh", "-c", line]
        self.runs = 0
        self.timeouts = 0

    def run(self, text: str, seconds: float) -> Outcome:
        """Whatever the command has started ends with it. Raises `OSError` and `ProcessError`."""
        self._path.unlink(missing_ok=True)  # the last run may have put anything there
        self._path.write_bytes(text.encode())
        self.runs += 1
        started, output, expired = time.monotonic(), bytearray(), threading.Event()
        child = Child(self._shell, "the test", None, has_session=True)
        process = child.process

        def expire() -> None:
            expired.set()
            child.kill()

        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
        readers = [
            threading.Thread(target=_keep_end, args=(stream, output), daemon=True)
            for stream in (process.stdout, process.stderr)
        ]
        try:
            for thread in (timer, *readers):
                thread.start()
            if process.stdin:
                process.stdin.close()
            process.wait()
        finally:
            timer.cancel()
            child.kill()
            process.wait()
        taken = time.monotonic() - started
        for reader in readers:
            reader.join(_SECONDS_TO_DRAIN)
        self.timeouts += expired.is_set()
        return Outcome(None if expired.is_set() else process.returncode, taken, output.decode(errors="replace"))


def _keep_end(stream: IO[bytes], output: bytearray) -> None:
    with stream:
        while data := os.read(stream.fileno(), 1 << 16):
            output += data
            del output[:-_KEPT_OUTPUT]
