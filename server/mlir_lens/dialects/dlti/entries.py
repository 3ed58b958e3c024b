"""`#dlti.dl_entry`, and the attributes that list such entries."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.ir import Attribute, DialectAttr, Show, Type

dialect = Dialect("dlti")

Key = Type | ir.StringAttr
Entries = tuple[DialectAttr, ...]

ENTRY = "#dlti.dl_entry"
_MAPS = ("#dlti.dl_spec", "#dlti.map")
_TARGET_SPECS = ("#dlti.target_device_spec", "#dlti.target_system_spec")


def entries_of(listing: DialectAttr) -> dict[Key, Attribute]:
    return dict(entry.parameters for entry in listing["entries"])


def _optional_key(p: Reader, *, allows_types: bool) -> Key | None:
    if (name := p.optional_string()) is not None:
        return ir.StringAttr(name)
    return p.optional_type() if allows_types else None


@dialect.parses_parameters(ENTRY)
def parse_entry(p: Reader) -> Sequence[Any]:
    p.expect("<")
    if (key := _optional_key(p, allows_types=True)) is None:
        raise p.error("expected a type or a quoted string")
    p.expect(",")
    value = p.attribute()
    p.expect(">")
    return key, value


@dialect.prints_parameters(ENTRY)
def spell_entry(show: Show, key: Key, value: Attribute) -> str:
    return f"<{show(key)}, {show(value)}>"


def parse_whole(p: Reader, name: str) -> Attribute:
    """An attribute of that name, with its sigil."""
    start = p.pos
    if isinstance(found := p.attribute(), ir.OpaqueAttr):
        raise p.unreadable()  # it may be another project's, with the same interface
    if not ir.is_dialect_attr(found, name[1:]):
        raise p.error("invalid kind of attribute specified", start)
    return found


def _listed_entry(p: Reader, *, allows_types: bool) -> Attribute:
    """`key = value`, or an entry in full."""
    if (key := _optional_key(p, allows_types=allows_types)) is not None:
        p.expect("=")
        made: Attribute = p.context.make(ENTRY, (key, p.attribute()))
        return made
    return parse_whole(p, ENTRY)


@dialect.parses_parameters(*_MAPS)
def parse_map(p: Reader) -> Sequence[Any]:
    return [tuple(p.bracketed("<", partial(_listed_entry, p, allows_types=True)))]


@dialect.parses_parameters(*_TARGET_SPECS)
def parse_target_spec(p: Reader) -> Sequence[Any]:
    start = p.pos
    if not (entries := p.bracketed("<", partial(_listed_entry, p, allows_types=False))):
        raise p.error("no DLTI entries provided", start)
    return [tuple(entries)]


@dialect.prints_parameters(*_MAPS, *_TARGET_SPECS)
def spell_entries(show: Show, entries: Entries) -> str:
    return f"<{', '.join(' = '.join(map(show, entry.parameters)) for entry in entries)}>"


@dialect.verifies_parameters(*_MAPS)
def key_fault(entries: Entries, *, allows_types: bool = True) -> str | None:
    seen = set()
    for key in (entry["key"] for entry in entries):
        if isinstance(key, Type) and not allows_types:
            return "type as DLTI key is not allowed"
        if key is ir.StringAttr(""):
            return "empty string as DLTI key is not allowed"
        if key in seen:
            return f"repeated DLTI key: {key}"
        seen.add(key)
    return None


dialect.verifies_parameters("#dlti.target_device_spec")(partial(key_fault, allows_types=False))


@dialect.verifies_parameters("#dlti.target_system_spec")
def device_fault(entries: Entries) -> str | None:
    seen = set()
    for name, device in (entry.parameters for entry in entries):
        if isinstance(name, Type):
            return "non-string key of DLTI system spec"
        if not isinstance(device, ir.OpaqueAttr) and not ir.is_dialect_attr(device, "dlti.target_device_spec"):
            return f"value associated with key {name} is not a DLTI device spec"
        if name in seen:
            return f"repeated device ID in dlti.target_system_spec: {name}"
        seen.add(name)
    return None
