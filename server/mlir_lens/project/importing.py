"""Has a project's `.td` files imported in a child process, unless files with the same contents have been before."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from mlir_lens import __version__, catalog
from mlir_lens.catalog.schema import Description, DialectFacts, empty_dialect
from mlir_lens.files import write_whole
from mlir_lens.process import Runner
from mlir_lens.project.sources import Sources
from mlir_lens.project.stamps import stamp_of

_SECONDS = 600
_IMPORTS_KEPT = 40


class Imported(TypedDict):
    dialects: dict[str, DialectFacts]
    descriptions: dict[str, Description]
    """By the name of a dialect or op, of a type or attribute with its sigil, or of an enum with its namespace."""
    partial: list[str]
    """The dialects that may have further ops."""
    problems: list[str]
    is_repeatable: bool
    """False where a failure may not be the files' fault, such as a time-out."""


def without_records_in(folder: Path, imported: Imported) -> Imported:
    """What a project includes from an installed MLIR of another release must not replace the chosen one's."""
    records = imported["descriptions"]
    foreign = {name for name, record in records.items() if Path(record["file"]).is_relative_to(folder)}

    def own_part(name: str, facts: DialectFacts) -> DialectFacts:
        own = facts.copy()
        own["ops"] = {key: each for key, each in facts["ops"].items() if f"{name}.{key}" not in foreign}
        own["types"] = {key: each for key, each in facts["types"].items() if f"!{name}.{key}" not in foreign}
        own["attributes"] = {key: each for key, each in facts["attributes"].items() if f"#{name}.{key}" not in foreign}
        return own if name not in foreign or own["ops"] or own["types"] or own["attributes"] else empty_dialect()

    return imported | {
        "dialects": {name: own_part(name, facts) for name, facts in imported["dialects"].items()},
        "descriptions": {name: record for name, record in records.items() if name not in foreign},
    }


def key_of(sources: Sources, tblgens: Sequence[Path]) -> str:
    """It changes with all that an import depends on, our own code included."""
    folders = Path(catalog.__file__).parent, Path(__file__).parent
    code = sorted(file for folder in folders for pattern in ("*.py", "*.lark") for file in folder.rglob(pattern))
    parts = __version__, sources.digest(), [(file, stamp_of(file)) for file in (*tblgens, *code)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _cache() -> Path:
    folders = (Path(os.environ.get(name, "")) for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
    return next(filter(Path.is_absolute, folders), None) or Path.home() / ".cache"


def import_sources(sources: Sources, tblgens: Sequence[Path], key: str) -> Imported:
    """Each of `tblgens` is tried in turn. Raises `ProcessError`."""
    entry = _cache() / "mlir-lens" / f"{key}.json"
    with suppress(OSError, ValueError):
        cached: Imported = json.loads(entry.read_bytes())
        return cached
    job = json.dumps({"units": sources.units, "tblgens": tblgens}, default=str).encode()
    output = Runner().run_python(f"{__package__}.importer", title="the importer", seconds=_SECONDS, stdin=job).output
    imported: Imported = json.loads(output)
    if imported["is_repeatable"]:
        with suppress(OSError):  # it only saves time
            _keep(entry, output)
    return imported


def _keep(entry: Path, content: bytes) -> None:
    entry.parent.mkdir(parents=True, exist_ok=True)
    write_whole(entry, content)
    for old in sorted(entry.parent.glob("*.json"), key=lambda file: file.stat().st_mtime)[:-_IMPORTS_KEPT]:
        old.unlink()
