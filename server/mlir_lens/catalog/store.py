"""The committed catalog: one JSON file a dialect, one record a line."""

import json
from functools import cache
from pathlib import Path

from mlir_lens.catalog.schema import DialectFacts

DATA = Path(__file__).parent / "data"


@cache
def dialect_names() -> frozenset[str]:
    return frozenset(path.stem for path in DATA.glob("*.json"))


def load_dialect(name: str) -> DialectFacts:
    facts: DialectFacts = json.loads((DATA / f"{name}.json").read_bytes())
    return facts


def serialize(facts: DialectFacts) -> str:
    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    def section(records: object) -> str:
        if isinstance(records, dict):
            return "{\n" + ",\n".join(f"{compact(key)}:{compact(records[key])}" for key in sorted(records)) + "\n}"
        assert isinstance(records, list)
        return "[\n" + ",\n".join(map(compact, records)) + "\n]"

    return "{\n" + ",\n".join(f"{compact(name)}:{section(records)}" for name, records in facts.items()) + "\n}\n"
