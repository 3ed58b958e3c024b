"""Running native code: in a child process, with a time limit and no shell."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_MOST_LOG = 2000
_HAS_GROUPS = sys.platform != "win32"
_KEEPER = "import os, sys; os.kill(int(sys.stdin.read() or 0), 9)"
"""Zero means its own process group."""
_SESSION_KEEPER = "import sys; at = int(sys.stdin.read()); import runpy; runpy.run_path(sys.argv[1])['end_session'](at)"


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


class Ended(NamedTuple):
    status: int
    """A signal makes it negative."""
    output: bytes
    log: bytes


def python_command(module: str) -> tuple[list[str], dict[str, str]]:
    """With the environment in which the child finds its imports where this process does."""
    options = ["-P", *["-S"] * sys.flags.no_site]
    options += ["-X", f"pycache_prefix={sys.pycache_prefix}"] if sys.pycache_prefix else []
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return [sys.executable, *options, "-m", module], environment


def _process_ids() -> list[int]:
    if sys.platform == "linux":
        return [int(name) for name in os.listdir("/proc") if name.isdigit()]  # noqa: PTH208  # only names are needed
    listed = subprocess.run(["/bin/ps", "-A", "-o", "pid="], capture_output=True, check=False)
    return list(map(int, listed.stdout.split()))


def end_session(leader: int) -> None:
    """No signal reaches a whole session, so its members are looked for until there is no new one."""
    ended: set[int] = set()
    count = -1
    while count < (count := len(ended)):
        for each in set(_process_ids()) - ended:
            with suppress(OSError):
                if os.getsid(each) == leader:
                    ended.add(each)
                    os.kill(each, signal.SIGKILL)


class Child:
    """A program that ends with this process, however that ends. A keeper waits for a pipe to close, and kills it."""

    def __init__(
        self,
        command: Sequence[str],
        title: str,
        environment: Mapping[str, str] | None,
        *,
        keeps_log: bool = True,
        merges_log: bool = False,
        has_session: bool = False,
        folder: Path | None = None,
    ) -> None:
        """Without `keeps_log`, it shares our standard error. Raises `ProcessError`.

        A session also holds the programs that start a process group of their own, as `timeout` does.
        """
        self._has_session = has_session = has_session and _HAS_GROUPS
        pipe, void = subprocess.PIPE, subprocess.DEVNULL
        self._lock, self._keeper = threading.Lock(), None
        try:
            keeper = [sys.executable, "-I", "-S", "-c", *([_SESSION_KEEPER, __file__] if has_session else [_KEEPER])]
            group = 0 if _HAS_GROUPS else None
            self._keeper = subprocess.Popen(keeper, 0, stdin=pipe, stdout=void, stderr=void, process_group=group)
            self.process = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.STDOUT if merges_log else pipe if keeps_log else None,
                cwd=folder,
                env=environment,
                process_group=self._keeper.pid if _HAS_GROUPS and not has_session else None,
                start_new_session=has_session,
            )
        except (OSError, ValueError) as error:
            self._end_keeper()
            raise ProcessError(f"cannot run {title}: {getattr(error, 'strerror', error)}") from None
        if (has_session or not _HAS_GROUPS) and self._keeper.stdin:
            self._keeper.stdin.write(b"%d" % self.process.pid)

    def kill(self) -> None:
        """With the programs that it has started. Any thread may call it."""
        if self._has_session and self._keeper:
            end_session(self.process.pid)
        self._end_keeper()
        self.process.kill()

    def _end_keeper(self) -> None:
        with self._lock:
            keeper, self._keeper = self._keeper, None
        if keeper:
            with keeper, suppress(ProcessLookupError):
                os.killpg(keeper.pid, signal.SIGKILL) if _HAS_GROUPS else keeper.kill()


class Runner:
    """Runs programs one after another. Any other thread may cancel it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._is_cancelled = False

    def run(self, command: Sequence[str], *, seconds: float, stdin: bytes = b"") -> Finished:
        """The program is one that `Trust` has found."""
        return self._run(command, None, command[0], seconds, stdin)

    def run_python(self, module: str, *, title: str, seconds: float, stdin: bytes = b"") -> Finished:
        """Errors call the child `title`."""
        return self._run(*python_command(module), title, seconds, stdin)

    def cancel(self) -> None:
        """End the program that is running, and refuse further ones."""
        with self._lock:
            self._is_cancelled = True
            if self._child:
                self._child.kill()

    def attempt(
        self,
        command: Sequence[str],
        title: str,
        seconds: float,
        stdin: bytes,
        environment: Mapping[str, str] | None = None,
        *,
        merges_log: bool = False,
        folder: Path | None = None,
    ) -> Ended:
        """Whatever its status. With `merges_log`, its standard error goes into its output."""
        with self._lock:
            if self._is_cancelled:
                raise ProcessError(f"{title} was cancelled")
            child = self._child = Child(command, title, environment, merges_log=merges_log, folder=folder)
        with child.process as process:
            try:
                output, errors = process.communicate(stdin, timeout=seconds)
            except subprocess.TimeoutExpired as expired:
                log = (expired.stderr or b"").decode(errors="replace")
                raise ProcessError(f"{title} did not finish in {seconds:g} s", log) from None
            finally:
                child.kill()
        if self._is_cancelled:
            raise ProcessError(f"{title} was cancelled")
        return Ended(process.returncode, output, errors or b"")

    def _run(
        self, command: Sequence[str], environment: Mapping[str, str] | None, title: str, seconds: float, stdin: bytes
    ) -> Finished:
        status, output, errors = self.attempt(command, title, seconds, stdin, environment)
        log = errors.decode(errors="replace")
        if status:
            reason = log[-_MOST_LOG:].strip() or f"it ended with status {status}"
            raise ProcessError(f"{title} failed: {reason}", log, status)
        return Finished(output, log)


def run(command: Sequence[str], *, seconds: float) -> bytes:
    """The program's standard output."""
    return Runner().run(command, seconds=seconds).output
