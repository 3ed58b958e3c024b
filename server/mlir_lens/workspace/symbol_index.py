"""The symbols in the files of a workspace that are not open."""

import os
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from mlir_lens.files import SUFFIXES
from mlir_lens.ide.completion.items import matcher
from mlir_lens.ide.workspace_symbols import ScannedSymbol, scan
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.workspace.given_text import mark_of

_SKIPPED_FOLDERS = ("node_modules", "__pycache__")
_LARGEST_FILE = 20_000_000
_SECONDS_A_SEARCH = 0.5


class Index:
    """Remembers each file's symbols until the file changes."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[Stamp, list[ScannedSymbol]]] = {}

    def search(
        self, query: str, folders: Iterable[Path], *, without: Collection[Path] = ()
    ) -> Iterator[tuple[Path, ScannedSymbol]]:
        """Reading stops after half a second, and goes on at the next search."""
        matches, deadline = matcher(query), time.monotonic() + _SECONDS_A_SEARCH
        paths = dict.fromkeys(path for folder in folders for path in _files_in(folder) if path not in without)
        self._files = {path: known for path, known in self._files.items() if path in paths}
        for path in paths:
            with suppress(OSError):
                self._refresh(path, may_read=not self._files or time.monotonic() < deadline)
        for path, (_, symbols) in self._files.items():
            yield from ((path, symbol) for symbol in symbols if matches(symbol.name))

    def _refresh(self, path: Path, *, may_read: bool) -> None:
        stamp = stamp_of(path)
        if path in self._files and self._files[path][0] == stamp:
            return
        self._files.pop(path, None)
        if may_read and path.is_file() and path.stat().st_size <= _LARGEST_FILE:
            text = path.read_text("utf-8", "replace")
            self._files[path] = stamp, list(scan(text.removeprefix(mark_of(text))))


def _files_in(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = sorted(name for name in children if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(SUFFIXES))
