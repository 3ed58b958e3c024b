"""What each op does, in our own words: one TOML file a dialect."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class OpDocs:
    summary: str
    details: str = ""
    rules: Sequence[str] = ()
    lowers_to: Mapping[str, str] = field(default_factory=dict)
    example: str = ""


@cache
def _tables() -> dict[str, Path]:
    return {path.stem: path for path in _FOLDER.glob("*.toml")}


@cache
def _table(dialect: str) -> dict[str, Any]:
    return tomllib.loads(_tables()[dialect].read_text("utf-8"))


def _summary(name: str, summaries: Mapping[str, str]) -> str | None:
    """A key with `*` covers a family of ops, whose summary takes what each `*` matched as `{0}`, `{1}`."""
    if name in summaries:
        return summaries[name]
    for key in sorted((key for key in summaries if "*" in key), key=len, reverse=True):
        if found := re.fullmatch("(.+)".join(map(re.escape, key.split("*"))), name):
            return summaries[key].format(*found.groups())
    return None


def docs_of(name: str) -> OpDocs | None:
    dialect = name.partition(".")[0]
    if dialect not in _tables() or (summary := _summary(name, _table(dialect).get("summaries", {}))) is None:
        return None
    return OpDocs(summary, **_table(dialect).get("ops", {}).get(name, {}))
