"""Finding, reading and writing the user's files, with a clear message for each failure."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from mlir_lens.cli.streams import print_exactly
from mlir_lens.files import LEADS_OUTSIDE, SUFFIXES, files_named, write_whole
from mlir_lens.files import leads_out_of as leads_out_of
from mlir_lens.text.encodings import NOT_UTF8

STDIN = "-"
STDOUT_NAMES = ("-", "/dev/stdout")
OUTSIDE = f"{LEADS_OUTSIDE}, and is left as it is"
IS_BYTECODE = "it is bytecode, and is left as it is; `mlir-lens opt` prints it as text"


class InputError(Exception):
    """Its message is all that the user sees."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class FileError(InputError):
    """About a whole file, or about the place at which it stops being text."""

    def __init__(self, name: str, reason: str, position: tuple[int, int] | None = None, status: int = 1) -> None:
        super().__init__(f"{':'.join(map(str, (name, *(position or ()))))}: error: {reason}", status)
        self.reason = reason
        self.position = position
        """Line and column, both from one."""


def shown_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def files_in(paths: Sequence[str], suffixes: tuple[str, ...] = SUFFIXES) -> list[str]:
    return files_named(paths, suffixes, on_outside=lambda link: print(f"{link}: note: {OUTSIDE}", file=sys.stderr))


def read_bytes(path: str) -> bytes:
    if path == STDIN and sys.stdin is None:
        raise FileError(shown_name(path), "cannot read it: it is closed", status=2)
    try:
        return sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}", status=2) from None


def decoded_text(path: str, content: bytes) -> str:
    """With its line ends as they are."""
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        line, column = content.count(b"\n", 0, error.start), error.start - content.rfind(b"\n", 0, error.start)
        raise FileError(shown_name(path), NOT_UTF8, (line + 1, column)) from None


def write_file(path: str, content: str | bytes) -> None:
    if path.endswith(("/", os.sep)):
        raise FileError(path, "cannot write it: it names a folder", status=2)
    try:
        write_whole(Path(path), content.encode("utf-8") if isinstance(content, str) else content)
    except OSError as error:
        raise FileError(path, f"cannot write it: {error.strerror}", status=2) from None


def write_output(path: str, content: str | bytes) -> None:
    """To where `-o` says."""
    if path in STDOUT_NAMES:
        print_exactly(content)
    else:
        write_file(path, content)
