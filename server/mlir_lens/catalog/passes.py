"""The passes and pipelines that mlir-opt has in each release, with their options.

The base release's file has a line for each. That of another release has those that differ from its neighbour's.
"""

import json
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from mlir_lens.catalog.store import DATA
from mlir_lens.releases import BASE, NUMBERED, towards

FILE = "passes.jsonl"
OptionKind = Literal["bool", "int", "unsigned", "float", "enum", "text"]


class OptionFacts(NamedTuple):
    kind: OptionKind
    default: str = ""
    """As mlir-opt prints it. Empty also where it is not known, as for a pipeline."""
    is_list: bool = False
    choices: tuple[str, ...] = ()


class PassFacts(NamedTuple):
    name: str
    class_name: str = ""
    """As in the header of a dump. Empty where no `.td` file declares it, and so its anchor is not known."""
    options: Mapping[str, OptionFacts] = MappingProxyType({})
    anchor: str | None = None
    """The name or interface of the op that it runs on. None for any."""
    is_pipeline: bool = False


@cache
def passes_of(release: int = BASE) -> Mapping[str, PassFacts]:
    """For trunk, those of the newest release."""
    if release not in NUMBERED:
        return passes_of(NUMBERED[-1])
    found = {} if release == BASE else dict(passes_of(towards(BASE, release)))
    lines = (DATA / ("" if release == BASE else str(release)) / FILE).read_text().splitlines()
    for record in map(json.loads, lines):
        if isinstance(record, str):
            del found[record]
        else:
            facts = PassFacts(*record)
            options = {name: OptionFacts(*fields) for name, fields in facts.options.items()}
            options = {name: each._replace(choices=tuple(each.choices)) for name, each in options.items()}
            found[facts.name] = facts._replace(options=options)
    return MappingProxyType(found)


def versions_of(name: str, release: int | None) -> list[PassFacts]:
    """The pass in that release, or else in each that has it, the base first."""
    releases = [release] if release else sorted(NUMBERED, key=lambda each: (abs(each - BASE), -each))
    return [passes_of(each)[name] for each in releases if name in passes_of(each)]


def serialize(passes: Mapping[str, PassFacts], neighbour: Mapping[str, PassFacts]) -> str:
    """A bare name removes a pass. The last fields of a record are left out while they are empty."""

    def trimmed(*fields: object) -> tuple[object, ...]:
        return fields if fields[-1] else trimmed(*fields[:-1])

    records: list[object] = []
    records += sorted(neighbour.keys() - passes.keys())
    for name, facts in sorted(passes.items()):
        if facts != neighbour.get(name):
            options = {key: trimmed(*option) for key, option in sorted(facts.options.items())}
            records.append(trimmed(name, facts.class_name, options, facts.anchor, facts.is_pipeline))
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
