"""Upstream's own descriptions of its ops, from the `.td` files of an MLIR that is installed.

They are found in the text, so that a hover needs no program and no wait.
"""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from mlir_lens.catalog import store
from mlir_lens.catalog.schema import Description
from mlir_lens.project.programs import installed_includes, tblgens_on_path
from mlir_lens.project.versions import release_of_headers
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.trust import Trust

_DIALECT_NAME = re.compile(rb'let name = "(\w+)";')
_RECORD = re.compile(r"^(def|class)\s+(\w+)", re.MULTILINE)
_SUMMARY = re.compile(
    r'\blet summary\s*=\s*(?:((?:"(?:[^"\\\n]|\\.)*+"\s*)++)|\[\{((?:(?!\}\]).)*+)\}\]\s*);', re.DOTALL
)
_DETAILS = re.compile(r"\blet description\s*=\s*\[\{(.*?)\}\]", re.DOTALL)


def _contents(folder: Path, pattern: str) -> Iterator[tuple[Path, bytes]]:
    for file in sorted(folder.glob(pattern)):
        with suppress(OSError):
            yield file, file.read_bytes()


@cache
def _include_for(release: int) -> Path | None:
    """That release's if it is installed, and else another's."""
    return installed_includes(tblgens_on_path(Trust(), release))


@cache
def _folders_in(top: Path) -> dict[str, Path]:
    """By dialect."""
    files = _contents(top, "**/*.td")
    return {found[1].decode(): file.parent for file, text in files if (found := _DIALECT_NAME.search(text))}


@cache
def _tops(include: Path) -> list[Path]:
    return sorted(include.glob("mlir/Dialect/*"))


@cache
def _folders(include: Path) -> dict[str, Path]:
    return {dialect: folder for top in _tops(include) for dialect, folder in _folders_in(top).items()}


def indexing(release: int) -> Iterator[None]:
    """Finds the folder of each dialect in short steps, ahead of the first hover."""
    for top in _tops(include) if (include := _include_for(release)) else ():
        yield
        _folders_in(top)


@lru_cache(maxsize=8)
def _records(folder: Path, dialect: str) -> dict[str, Description]:
    """By the C++ class that each becomes: `GPU_ShuffleOp` is `ShuffleOp`."""
    found: dict[str, Description] = {}
    others = store.dialect_names() - {dialect}
    for file, content in _contents(folder, "*.td"):
        text = content.decode(errors="replace")
        heads = list(_RECORD.finditer(text))
        line = counted = 0
        for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(text)], strict=False):
            prefix, _, name = head[2].partition("_")
            if head[1] == "def" and prefix.lower() not in others:  # several dialects may share a folder
                line, counted = line + text.count("\n", counted, head.start()), head.start()
                summary, details = _SUMMARY.search(text, head.end(), end), _DETAILS.search(text, head.end(), end)
                words = summary[2] or re.sub(r'^"|"\s*$|(?<!\\)"\s*"|\\', "", summary[1] or "") if summary else ""
                found[name or prefix] = Description(
                    summary=" ".join(words.split()),
                    details=inspect.cleandoc(details[1]).strip() if details else "",
                    file=str(file),
                    line=line,
                    column=head.start(2) - head.start(),
                )
    return found


def description_of(op: OpDefinition) -> Description | None:
    """That of the installed MLIR."""
    class_name = op.facts.get("class_name", "").rpartition("::")[2]
    folder = _folders(include).get(op.dialect) if (include := _include_for(op.release)) else None
    return _records(folder, op.dialect).get(class_name) if folder else None


def release_for(op: OpDefinition) -> int | None:
    """The one that `description_of` quotes, if that is known."""
    return release_of_headers(include) if (include := _include_for(op.release)) else None
