"""Whether a project's definition of an upstream op, type or attribute is the same as ours.

Terms are left out of it, and their summaries stand in: how far one is understood depends on which other files were
imported along with it.
"""

from collections.abc import Iterator
from typing import Any

from mlir_lens.catalog.schema import AttrOrTypeFacts, DialectFacts, OpFacts, attrs_and_types_of, slots_of


def _cases(dialect: DialectFacts, enum: str | None) -> object:
    return dialect["enums"][enum]["cases"] if enum in dialect["enums"] else None


def _op_outline(op: OpFacts, dialect: DialectFacts) -> object:
    def part(kind: str, slot: Any) -> object:
        constraint = dialect["constraints"][slot["constraint"]]
        arity = slot.get("arity"), slot.get("optional"), "default" in slot
        return kind, slot["name"], arity, constraint.get("summary"), _cases(dialect, constraint.get("enum"))

    return (
        [part(kind, slot) for kind, slot in slots_of(op)],
        [relation["summary"] for relation in op.get("relations", ())],
        set(op.get("traits", ())),
        [op.get(key) for key in ("syntax", "handwritten_syntax", "default_dialect")],
    )


def differing_ops(theirs: DialectFacts, ours: DialectFacts) -> Iterator[str]:
    """The mnemonics of those that we lack or define otherwise."""
    for mnemonic, op in theirs["ops"].items():
        known = ours["ops"].get(mnemonic)
        if (
            known is None
            or _op_outline(op, theirs) != _op_outline(known, ours)
            or any(op[key] != known[key] for key in ("parents", "terminator") if key in op and key in known)
        ):
            yield mnemonic


def _attr_or_type_outline(definition: AttrOrTypeFacts) -> object:
    parameters = [
        (each["name"], each.get("is_list"), each.get("optional")) for each in definition.get("parameters", ())
    ]
    return parameters, definition.get("syntax"), definition.get("handwritten_syntax")


def _enums_of(definition: AttrOrTypeFacts, dialect: DialectFacts) -> dict[str, object]:
    """By parameter. One whose enum is in a file that was not included is missing."""
    return {
        each["name"]: _cases(dialect, each["of"]) for each in definition.get("parameters", ()) if each["kind"] == "enum"
    }


def differing_attrs_and_types(dialect: str, theirs: DialectFacts, ours: DialectFacts) -> Iterator[str]:
    """The full names of those that both define, but not alike."""
    known = attrs_and_types_of(dialect, ours)
    for name, definition in attrs_and_types_of(dialect, theirs).items():
        if name in known:
            new, old = _enums_of(definition, theirs), _enums_of(known[name], ours)
            has_other_cases = any(new[each] != old[each] for each in new.keys() & old.keys())
            if has_other_cases or _attr_or_type_outline(definition) != _attr_or_type_outline(known[name]):
                yield name
