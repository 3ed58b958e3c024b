"""Running native code: in a child process, with a time limit and no shell."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MOST_LOG = 2000


class ProcessError(Exception):
    """The program could not start, failed, ran out of time or was cancelled. The message says which."""

    def __init__(self, message: str, log: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.log = log
        """All of its standard error."""
        self.status = status
        """Where it ended by itself. A signal makes it negative."""


class Finished(NamedTuple):
    output: bytes
    log: str
    """Its standard error."""


class Runner:
    """Runs programs one after another. Any other thread may cancel it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._is_cancelled = False

    def run(self, command: Sequence[str], *, seconds: float, stdin: bytes = b"") -> Finished:
        return self._run(command, command[0], seconds, stdin, None)

    def run_python(self, module: str, *, title: str, seconds: float, stdin: bytes = b"") -> Finished:
        """The child finds its imports where this process does. Errors call it `title`."""
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        options = ["-P", *["-S"] * sys.flags.no_site]
        options += ["-X", f"pycache_prefix={sys.pycache_prefix}"] if sys.pycache_prefix else []
        return self._run([sys.executable, *options, "-m", module], title, seconds, stdin, environment)

    def cancel(self) -> None:
        """End the program that is running, and refuse further ones."""
        with self._lock:
            self._is_cancelled = True
            if self._child:
                self._child.kill()

    def _run(
        self, command: Sequence[str], title: str, seconds: float, stdin: bytes, environment: Mapping[str, str] | None
    ) -> Finished:
        with self._start(command, title, environment) as child:
            try:
                output, errors = child.communicate(stdin, timeout=seconds)
            except subprocess.TimeoutExpired as expired:
                log = (expired.stderr or b"").decode(errors="replace")
                raise ProcessError(f"{title} did not finish in {seconds:g} s", log) from None
            finally:
                child.kill()
        if self._is_cancelled:
            raise ProcessError(f"{title} was cancelled")
        log = errors.decode(errors="replace")
        if child.returncode:
            reason = log[-_MOST_LOG:].strip() or f"it ended with status {child.returncode}"
            raise ProcessError(f"{title} failed: {reason}", log, child.returncode)
        return Finished(output, log)

    def _start(
        self, command: Sequence[str], title: str, environment: Mapping[str, str] | None
    ) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_cancelled:
                raise ProcessError(f"{title} was cancelled")
            pipe = subprocess.PIPE
            try:
                self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
            except OSError as error:
                raise ProcessError(f"cannot run {title}: {error.strerror}") from None
            return self._child


def run(command: Sequence[str], *, seconds: float) -> bytes:
    """The program's standard output."""
    return Runner().run(command, seconds=seconds).output
