"""Works out how one release's dialect differs from its neighbour's."""

import json
from difflib import SequenceMatcher
from typing import Any

from mlir_lens.catalog.schema import Constraint, DialectFacts, OpFacts, ValueSlot, slots_of
from mlir_lens.catalog.store import Difference


def _renamings(ours: list[ValueSlot], theirs: list[ValueSlot]) -> dict[str, str]:
    """Of the parts that stand in the same place under another name."""
    matcher = SequenceMatcher(None, [slot["name"] for slot in ours], [slot["name"] for slot in theirs])
    return {
        one["name"]: other["name"]
        for how, start, end, their_start, their_end in matcher.get_opcodes()
        if how == "replace" and end - start == their_end - their_start
        for one, other in zip(ours[start:end], theirs[their_start:their_end], strict=True)
        if one["name"] and other["name"] and one.get("arity") == other.get("arity")
    }


def _renamed(term: Any, names: dict[str, str]) -> Any:
    if isinstance(term, list):
        return [_renamed(part, names) for part in term]
    return f"${names.get(term[1:], term[1:])}" if isinstance(term, str) and term.startswith("$") else term


def _name_alike(op: OpFacts, neighbour: OpFacts) -> None:
    """No text shows the name of an operand, result or region, and this way one rule serves every release."""
    names = _renamings(op.get("operands", []), neighbour.get("operands", []))
    names |= _renamings(op.get("results", []), neighbour.get("results", []))
    names |= _renamings(op.get("regions", []), neighbour.get("regions", []))
    taken = {slot["name"] for _, slot in slots_of(op)}
    kept = {slot["name"] for _, slot in slots_of(neighbour)}
    names = {old: new for old, new in names.items() if new not in taken and old not in kept}
    for _, slot in slots_of(op):
        slot["name"] = names.get(slot["name"], slot["name"])
    if "syntax" in op:
        op["syntax"] = _renamed(op["syntax"], names)
    relation: Any
    for relation in op.get("relations", ()):
        relation |= {key: _renamed(relation[key], names) for key in ("test", "transform") if key in relation}
        relation |= {key: names.get(relation[key], relation[key]) for key in ("source", "target") if key in relation}
        if "same_type" in relation:
            relation["same_type"] = [names.get(name, name) for name in relation["same_type"]]


def _changes(new: Any, old: Any) -> dict[str, Any]:
    return {key: new.get(key) for key in (*new, *old) if new.get(key) != old.get(key)}


def difference(facts: DialectFacts, neighbour: DialectFacts) -> Difference:
    """It changes `facts` to what the difference gives back."""
    positions = {json.dumps(constraint): at for at, constraint in enumerate(neighbour["constraints"])}
    added: list[Constraint] = []
    for name, op in sorted(facts["ops"].items()):
        _name_alike(op, neighbour["ops"].get(name, {}))
        for _, slot in slots_of(op):
            constraint = facts["constraints"][slot["constraint"]]
            if (key := json.dumps(constraint)) not in positions:
                positions[key] = len(neighbour["constraints"]) + len(added)
                added.append(constraint)
            slot["constraint"] = positions[key]
    facts["constraints"] = neighbour["constraints"] + added
    ops = _changes(facts["ops"], neighbour["ops"])
    sections = {
        "ops": {name: op and _changes(op, neighbour["ops"].get(name, {})) for name, op in ops.items()},
        "types": _changes(facts["types"], neighbour["types"]),
        "attributes": _changes(facts["attributes"], neighbour["attributes"]),
        "enums": _changes(facts["enums"], neighbour["enums"]),
        "constraints": added,
    }
    return {name: section for name, section in sections.items() if section}
