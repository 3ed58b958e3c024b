"""The files of a log. Their bytes stay on disk."""

import importlib
import io
import os
import re
import stat
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from mlir_lens.logs import LogError

BLOCK = 1 << 20
_COMPRESSORS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "lzma", b"BZh9": "bz2"}
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")  # PowerShell redirects so
_COUNTERS = re.compile(r"(?:-?[0-9]+_)*")
_NO_PASS_YET = 2**32 - 1
_TAIL = 4096


class Stored:
    """One file, or for None standard input. What cannot be read in place is copied to a temporary file."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._copy: IO[bytes] | None = None
        with self._reporting():
            if path is None:
                self._keep_copy(sys.stdin.buffer)
            else:
                with path.open("rb") as file:
                    status = os.fstat(file.fileno())
                    self._written = status.st_mtime_ns, status.st_size
                    if not stat.S_ISREG(status.st_mode):
                        self._keep_copy(file)
            self._unpack()
            with self._opened() as stream:
                self.size = stream.seek(0, os.SEEK_END)
                self._tail = self._tail_of(stream)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LogError(f"cannot read it: {error.strerror or error}") from None

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        if self._copy:
            self._copy.seek(0)
            yield self._copy
        elif self.path:
            with self.path.open("rb") as file:
                yield file

    def _new_copy(self) -> IO[bytes]:
        import tempfile  # few logs need it

        copy = tempfile.TemporaryFile()  # noqa: SIM115  # it lives as long as we do
        weakref.finalize(self, copy.close)
        return copy

    def _keep_copy(self, source: IO[bytes]) -> None:
        copy = self._new_copy()
        try:
            while block := getattr(source, "read1", source.read)(BLOCK):  # `read` would drop a last part
                copy.write(block)
        except EOFError:  # an archive that is cut off still has its first dumps
            pass
        self._copy = copy

    def _unpack(self) -> None:
        with self._opened() as file:
            start = file.read(8)
            file.seek(0)
            if name := next((name for magic, name in _COMPRESSORS.items() if start.startswith(magic)), None):
                try:
                    self._keep_copy(importlib.import_module(name).open(file))
                except Exception as error:  # each module has its own kinds
                    raise LogError(f"cannot unpack it: {error}") from None
            elif start.startswith(_UTF16_MARKS):
                text, self._copy = io.TextIOWrapper(file, "utf-16", "replace", newline=""), self._new_copy()
                while block := text.read(BLOCK):
                    self._copy.write(block.encode())
                text.detach()

    def _tail_of(self, file: IO[bytes]) -> bytes:
        file.seek(max(self.size - _TAIL, 0))
        return file.read(min(self.size, _TAIL))

    def read(self, start: int, end: int) -> bytes:
        """A log may grow while it is read, but not be written anew."""
        with self._reporting(), self._opened() as file:
            if not self._copy:
                status = os.fstat(file.fileno())
                is_untouched = (status.st_mtime_ns, status.st_size) == self._written
                if not is_untouched and (status.st_size <= self._written[1] or self._tail_of(file) != self._tail):
                    raise LogError("the log has changed since it was read")
            file.seek(start)
            return file.read(min(end, self.size) - start)


def revision_of(path: Path) -> str:
    """It changes whenever the log does. A pipe has none, since it cannot be read again."""
    try:
        files = [each.stat() for each in (files_of_tree(path) if path.is_dir() else [path])]
    except OSError as error:
        raise LogError(f"cannot read it: {error.strerror}") from None
    if not all(stat.S_ISREG(each.st_mode) for each in files):
        raise LogError("it is no plain file")
    return f"{sum(each.st_mtime_ns for each in files):x}-{sum(each.st_size for each in files):x}"


def files_of_tree(folder: Path) -> list[Path]:
    """Those of `--mlir-print-ir-tree-dir`, in the order of the passes."""
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names if name.endswith(".mlir"))
    return sorted(filter(os.path.isfile, files), key=_place_in_pipeline)


def _place_in_pipeline(file: Path) -> tuple[list[tuple[str, int]], str]:
    """A name starts with a count of the dumps so far for each op around its own, and each op has a folder."""
    found = _COUNTERS.match(file.name)
    counts = [-1 if int(count) == _NO_PASS_YET else int(count) for count in found[0].split("_")[:-1]] if found else []
    return list(zip(file.parent.parts[-len(counts) :], counts, strict=False)), str(file)
