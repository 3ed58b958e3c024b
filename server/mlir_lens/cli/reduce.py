"""`mlir-lens reduce`"""

import argparse
import math
import os
import signal
import stat
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from mlir_lens.cli.opening import add_release, add_trust, open_file, workspace_for
from mlir_lens.cli.reporting import STDIN, STDOUT_NAMES, FileError, InputError, write_output
from mlir_lens.cli.streams import unguarded
from mlir_lens.process import ProcessError
from mlir_lens.reducer.command import PLACEHOLDER, Outcome, TestCommand, plain_temporary_folder
from mlir_lens.reducer.search import Search
from mlir_lens.syntax.limits import MAX_TEXT
from mlir_lens.workspace import File

_FIRST_SECONDS = 60
_LEAST_SECONDS = 5
_SLOWDOWN = 10
_SECONDS_BETWEEN_LINES = 5
_INTERRUPTED = 130


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    raise argparse.ArgumentTypeError(f"'{text}' is not a positive number of seconds")


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("file", metavar="FILE", help="it is never changed; - for standard input")
    parser.add_argument(
        "--test",
        required=True,
        metavar="'COMMAND {}'",
        help="a shell command that exits with 0 while the fault is there; {} stands for the file to try",
    )
    parser.add_argument("-o", dest="output", default="-", metavar="OUT", help="keep the best result so far there")
    parser.add_argument(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=f"for each run; by default {_FIRST_SECONDS} for the first, "
        f"then {_SLOWDOWN} times what that took and at least {_LEAST_SECONDS}",
    )
    add_release(parser)
    add_trust(parser)
    options = parser.parse_args(arguments)
    if PLACEHOLDER not in options.test:
        parser.error("--test needs {} where the file to try goes, as in --test 'mlir-opt {} 2>&1 | grep -q crash'")
    _require_another_file(options.file, options.output)
    file = open_file(workspace_for(options), options.file)
    if len(file.document.text) > MAX_TEXT:
        raise FileError(file.name, f"it is longer than {MAX_TEXT:,} characters, and is not read", status=2)
    name = "input.mlir" if options.file == STDIN or file.is_bytecode else Path(options.file).name
    try:
        with (
            _ending_as_on_ctrl_c(),
            tempfile.TemporaryDirectory(
                prefix="mlir-lens-", dir=plain_temporary_folder(), ignore_cleanup_errors=True
            ) as at,
        ):
            return _Reduction(file, TestCommand(options.test, Path(at), name), options.output).run(options.timeout)
    except (OSError, ProcessError) as error:
        raise InputError(f"error: cannot run the test: {getattr(error, 'strerror', error)}", status=2) from None


def _require_another_file(path: str, output: str) -> None:
    with suppress(OSError, ValueError, AttributeError):  # one of them does not exist, or is a stream with no file
        source = os.fstat(sys.stdin.fileno()) if path == STDIN else Path(path).stat()
        target = os.fstat(unguarded(sys.stdout).fileno()) if output in STDOUT_NAMES else Path(output).stat()
        if os.path.samestat(source, target) and source.st_size:
            raise InputError("error: the output is the file to reduce, which is never changed; name another", status=2)


@contextmanager
def _ending_as_on_ctrl_c() -> Iterator[None]:
    is_free = (
        threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    )
    if is_free:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        if is_free:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _is_a_stream(output: str) -> bool:
    """What is written there cannot be replaced by a better result."""
    with suppress(OSError):
        if stat.S_IFMT(Path(output).stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            return True
    return output in STDOUT_NAMES or output.startswith(("/dev/fd/", "/dev/std", "/proc/"))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _lines(text: str) -> str:
    return _counted(text.count("\n") + (text[-1:] not in ("", "\n")), "line")


class _Status:
    """One line that changes on a terminal, and elsewhere a new line now and then."""

    def __init__(self) -> None:
        self._is_terminal = unguarded(sys.stderr).isatty()
        self._shown_at, self._width = time.monotonic(), 0

    def show(self, line: str) -> None:
        if self._is_terminal:
            print(f"\r{line:{self._width}}", end="", file=unguarded(sys.stderr), flush=True)
            self._width = len(line)
        elif not self._width or time.monotonic() - self._shown_at >= _SECONDS_BETWEEN_LINES:
            print(line, file=sys.stderr, flush=True)
            self._shown_at, self._width = time.monotonic(), len(line)

    def clear(self) -> None:
        if self._is_terminal:
            print(f"\r{'':{self._width}}\r", end="", file=unguarded(sys.stderr), flush=True)


class _Reduction:
    def __init__(self, file: File, command: TestCommand, output: str) -> None:
        self._file, self._command, self._output = file, command, output
        self._best = file.document.text
        self._status = _Status()
        self._saves_each = not _is_a_stream(output)

    def run(self, limit: float | None) -> int:
        original, command = self._best, self._command
        self._status.show(f"{_lines(original)}: running the test")
        try:
            first = command.run(original, limit or _FIRST_SECONDS)
        finally:
            self._status.clear()
        if first.status != 0:
            raise FileError(self._file.name, self._refusal(first, limit or _FIRST_SECONDS))
        seconds = limit or max(first.seconds * _SLOWDOWN, _LEAST_SECONDS)
        if self._saves_each:
            write_output(self._output, original)

        def holds(text: str) -> bool:
            return command.run(text, seconds).status == 0

        is_interrupted, is_steady = False, True
        try:
            Search(original, self._file.document.context, holds, self._note).run()
            is_steady = holds(self._best)
        except KeyboardInterrupt:
            is_interrupted = True
        finally:
            self._status.clear()
            write_output(self._output, self._best)
        if not is_steady:
            print("warning: the test failed when it was run again on the result, so it is not steady", file=sys.stderr)
        elif not self._best.strip():
            print("warning: the test holds for an empty file too, so it does not look for the fault", file=sys.stderr)
        summary = f"{_lines(original)} to {_lines(self._best)} in {_counted(command.runs, 'run')}"
        late = f", of which {command.timeouts:,} took over {seconds:.3g} s" if command.timeouts else ""
        print(f"{'interrupted after reducing' if is_interrupted else 'reduced'} {summary}{late}", file=sys.stderr)
        return _INTERRUPTED if is_interrupted else 0

    def _note(self, best: str, step: str) -> None:
        if best is not self._best:
            self._best = best
            if self._saves_each:
                write_output(self._output, best)
        self._status.show(f"{_lines(best)}, {_counted(len(best), 'character')}, run {self._command.runs:,}: {step}")

    def _refusal(self, outcome: Outcome, seconds: float) -> str:
        if outcome.status is None:
            reason = f"it did not finish in {seconds:g} s; --timeout gives it longer"
        else:
            ending = f"exited with {outcome.status}" if outcome.status > 0 else f"ended on signal {-outcome.status}"
            reason = f"it {ending}, and must exit with 0 while the fault is there"
        subject = "the text of this bytecode" if self._file.is_bytecode else "the original file"
        printed = f"\nThe test printed:\n{outcome.output.rstrip()}" if outcome.output.strip() else ""
        return f"the test does not hold for {subject}: {reason}{printed}"
