"""What each op does, in our own words: one TOML file a dialect."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir.hooks import Hook, Interface
from mlir_lens.ir.kinds import OpKind

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class OpDocs:
    summary: str
    details: str = ""
    rules: Sequence[str] = ()
    lowers_to: Mapping[str, str] = field(default_factory=dict)
    example: str = ""
    notation: str = ""
    """How a formula writes it: an operator, `[]` for reading an element, or a function's name."""


def _summary(name: str, summaries: Mapping[str, str]) -> str | None:
    """A key with `*` covers several ops, whose summary takes what each `*` matched as `{0}`, `{1}`."""
    if name in summaries:
        return summaries[name]
    for key in sorted((key for key in summaries if "*" in key), key=len, reverse=True):
        if found := re.fullmatch("(.+)".join(map(re.escape, key.split("*"))), name):
            return summaries[key].format(*found.groups())
    return None


def _from_file(name: str) -> list[Dialect]:
    if not (file := _FOLDER / f"{name}.toml").is_file():
        return []
    dialect, table = Dialect(name), tomllib.loads(file.read_text("utf-8"))

    @dialect.implements(Docs, name)
    def look_up(op: str) -> OpDocs | None:
        summary = _summary(op, table.get("summaries", {}))
        notation = table.get("notation", {}).get(op, "")
        return None if summary is None else OpDocs(summary, notation=notation, **table.get("ops", {}).get(op, {}))

    return [dialect]


Docs: Hook[Callable[[str], OpDocs | None]] = Interface(_from_file)
"""Takes the op's name."""


def docs_of(kind: OpKind) -> OpDocs | None:
    return next(filter(None, (look_up(kind.name) for look_up in kind.hooks(Docs))), None)
