"""Finds symbols by name: in open files by their outlines, and in the others by a scan of their text."""

import os
import re
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mlir_lens.files import SUFFIXES
from mlir_lens.ide.entities import SYMBOL, unquoted
from mlir_lens.ide.outline import Kind
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_SKIPPED_FOLDERS = ("node_modules", "__pycache__")
_LARGEST_FILE = 20_000_000
_SECONDS_A_SEARCH = 0.5
_DEFINITION = re.compile(
    rf'\n(?P<indent>[ \t]*+)(?:(?P<op>[A-Za-z_][\w.]*+)(?:[ \t]++"?\w++"?){{0,6}}[ \t]*+(?P<name>{SYMBOL})'
    rf'|"(?P<generic>[\w.]++)"\([^\n]*?\bsym_name *= *(?P<declared>{STRING_PATTERN}))'
)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("func", "named_sequence"), "function"),
    **dict.fromkeys(("module", "binary"), "module"),
    **dict.fromkeys(("global", "GlobalVariable", "SpecConstant", "SpecConstantComposite"), "global"),
}
"""By the last word of the op's name."""


class ScannedSymbol(NamedTuple):
    name: str
    kind: Kind
    container: str | None
    line: int
    before: str
    """The text before it on its line."""
    spelling: str


def matches(query: str, name: str) -> bool:
    """Whether the name holds the query's characters in their order, in either case."""
    remaining = iter(name.lower())
    return all(character in remaining for character in query.lower())


def scan(text: str) -> Iterator[ScannedSymbol]:
    """The definitions that start a line. Indentation says which module holds each."""
    text = "\n" + text
    modules: list[tuple[int, str]] = []
    line, counted = -1, 0
    for found in _DEFINITION.finditer(text):
        if (kind := _KINDS.get((found["op"] or found["generic"]).rpartition(".")[2])) is None:
            continue
        start, end = found.span("name" if found["op"] else "declared")
        line, counted = line + text.count("\n", counted, start), start
        name, indent = f"@{unquoted(text[start:end]) or ''}", len(found["indent"])
        modules = [module for module in modules if module[0] < indent]
        container = modules[-1][1] if modules else None
        yield ScannedSymbol(name, kind, container, line, text[found.start() + 1 : start], text[start:end])
        if kind == "module":
            modules.append((indent, name))


class Index:
    """Remembers each file's symbols until the file changes."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[Stamp, list[ScannedSymbol]]] = {}

    def search(
        self, query: str, folders: Iterable[Path], *, without: Collection[Path] = ()
    ) -> Iterator[tuple[Path, ScannedSymbol]]:
        """Reading stops after half a second, and goes on at the next search."""
        deadline = time.monotonic() + _SECONDS_A_SEARCH
        paths = dict.fromkeys(path for folder in folders for path in _files_in(folder) if path not in without)
        self._files = {path: known for path, known in self._files.items() if path in paths}
        for path in paths:
            with suppress(OSError):
                self._refresh(path, may_read=not self._files or time.monotonic() < deadline)
        for path, (_, symbols) in self._files.items():
            yield from ((path, symbol) for symbol in symbols if matches(query, symbol.name))

    def _refresh(self, path: Path, *, may_read: bool) -> None:
        stamp = stamp_of(path)
        if path in self._files and self._files[path][0] == stamp:
            return
        self._files.pop(path, None)
        if may_read and path.is_file() and path.stat().st_size <= _LARGEST_FILE:
            self._files[path] = stamp, list(scan(path.read_text("utf-8-sig", "replace")))


def _files_in(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = sorted(name for name in children if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(SUFFIXES))
