"""The committed catalog: one JSON file a dialect, one record a line.

`data/` holds the base release whole. `data/N/` holds how release N differs from its neighbour towards the base.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from mlir_lens.catalog.schema import DialectFacts, empty_dialect
from mlir_lens.releases import BASE, towards

DATA = Path(__file__).parent / "data"
ABSENT = "absent.txt"
"""Lists the dialects that a release lacks, and its neighbour has."""

Difference = Mapping[str, Any]
"""By section of `DialectFacts`. Null removes a record, or a field of an op. Constraints are added at the end."""


@cache
def dialect_names(release: int = BASE) -> frozenset[str]:
    if release == BASE:
        return frozenset(path.stem for path in DATA.glob("*.json"))
    folder = DATA / str(release)
    absent = (folder / ABSENT).read_text().split() if (folder / ABSENT).exists() else ()
    return dialect_names(towards(BASE, release)).union(path.stem for path in folder.glob("*.json")).difference(absent)


def load_dialect(name: str, release: int = BASE) -> DialectFacts:
    if name not in dialect_names(release):
        return empty_dialect()
    if release == BASE:
        whole: DialectFacts = json.loads((DATA / f"{name}.json").read_bytes())
        return whole
    facts, file = load_dialect(name, towards(BASE, release)), DATA / str(release) / f"{name}.json"
    if file.exists():
        apply(json.loads(file.read_bytes()), facts)
    return facts


def apply(difference: Difference, facts: Any) -> None:
    facts["constraints"] += difference.get("constraints", ())
    for section in difference.keys() - {"constraints"}:
        for key, record in difference[section].items():
            if record is None:
                del facts[section][key]
            elif section == "ops":
                merged = facts[section].get(key, {}) | record
                facts[section][key] = {field: value for field, value in merged.items() if value is not None}
            else:
                facts[section][key] = record


def serialize(facts: DialectFacts | Difference) -> str:
    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    def section(records: object) -> str:
        if isinstance(records, dict):
            return "{\n" + ",\n".join(f"{compact(key)}:{compact(records[key])}" for key in sorted(records)) + "\n}"
        assert isinstance(records, list)
        return "[\n" + ",\n".join(map(compact, records)) + "\n]"

    return "{\n" + ",\n".join(f"{compact(name)}:{section(records)}" for name, records in facts.items()) + "\n}\n"
