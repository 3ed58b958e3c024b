"""Standard output and error: UTF-8 with the text's own line ends, and no control characters of the input."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

from mlir_lens.text.terminals import harmless


class OutputError(Exception):
    """A standard stream is full or closed. It is no `OSError`, so that nothing takes it for a fault of a file."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"error: cannot write the output: {cause.strerror}")
        self.is_closed_pipe = isinstance(cause, BrokenPipeError)


class _Guarded(io.TextIOBase):
    def __init__(self, stream: TextIO | None) -> None:
        """Python gives None for one that was closed before it started."""
        self.stream = stream or io.TextIOWrapper(io.BytesIO())
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")

    @contextmanager
    def writing(self) -> Iterator[TextIO]:
        try:
            yield self.stream
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())  # or Python complains again as it exits
            raise OutputError(error) from None

    def write(self, text: str) -> int:
        with self.writing() as stream:
            stream.write(harmless(text))
        return len(text)

    def flush(self) -> None:
        with self.writing() as stream:
            stream.flush()

    def close(self) -> None:
        """The stream outlives its guard."""


@contextmanager
def guarded() -> Iterator[None]:
    with redirect_stdout(cast(TextIO, _Guarded(sys.stdout))), redirect_stderr(cast(TextIO, _Guarded(sys.stderr))):
        yield


def unguarded(stream: TextIO) -> TextIO:
    return stream.stream if isinstance(stream, _Guarded) else stream


def print_exactly(content: str | bytes) -> None:
    """For a result that may be saved. Only a terminal gets it changed."""
    assert isinstance(sys.stdout, _Guarded)
    with sys.stdout.writing() as stream:
        if isinstance(content, bytes):
            stream.buffer.write(content)
        else:
            stream.write(harmless(content) if stream.isatty() else content)


def wants_colour() -> bool:
    """For standard output. NO_COLOR goes before FORCE_COLOR."""
    if os.environ.get("NO_COLOR") or os.environ.get("FORCE_COLOR") == "0":
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (unguarded(sys.stdout).isatty() and os.environ.get("TERM") != "dumb")


def print_coloured(text: str) -> None:
    """Its codes pass the guard, so what it quotes of the input must be `harmless` already."""
    assert isinstance(sys.stdout, _Guarded)
    with sys.stdout.writing() as stream:
        print(text, file=stream)
