"""19 lists entries in full, and puts a colon after the name of a device. The parameters are those of later releases."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.dlti.entries import ENTRY, Entries, parse_whole
from mlir_lens.ir import Attribute, Show, Type

dialect = Dialect("dlti", until=19)

_LAYOUT, _DEVICE, _SYSTEM = "#dlti.dl_spec", "#dlti.target_device_spec", "#dlti.target_system_spec"


@dialect.parses_parameters(_LAYOUT)
def _parse_layout(p: Reader) -> Sequence[Any]:
    return [tuple(p.bracketed("<", lambda: parse_whole(p, ENTRY)))]


@dialect.parses_parameters(_DEVICE)
def _parse_device(p: Reader) -> Sequence[Any]:
    p.expect("<")
    entries = p.separated(lambda: parse_whole(p, ENTRY))
    p.expect(">")
    return [tuple(entries)]


@dialect.prints_parameters(_LAYOUT, _DEVICE)
def _spell_entries(show: Show, entries: Entries) -> str:
    return f"<{', '.join(map(show, entries))}>"


@dialect.parses_parameters(_SYSTEM)
def _parse_system(p: Reader) -> Sequence[Any]:
    def device() -> Attribute:
        name = ir.StringAttr(p.string())
        p.expect(":")
        entry: Attribute = p.context.make(ENTRY, (name, parse_whole(p, _DEVICE)))
        return entry

    p.expect("<")
    entries = p.separated(device)
    p.expect(">")
    return [tuple(entries)]


@dialect.prints_parameters(_SYSTEM)
def _spell_system(show: Show, entries: Entries) -> str:
    return f"<{', '.join(' : '.join(map(show, entry.parameters)) for entry in entries)}>"


def _repeated_key(entries: Entries) -> Any:
    seen = set()
    for key in (entry["key"] for entry in entries):
        if key in seen:
            return key
        seen.add(key)
    return None


@dialect.verifies_parameters(_LAYOUT)
def _verify_layout(entries: Entries) -> str | None:
    if (key := _repeated_key(entries)) is None:
        return None
    return f"repeated layout entry key: {repr(key) if isinstance(key, Type) else key.value}"


@dialect.verifies_parameters(_DEVICE)
def _verify_device(entries: Entries) -> str | None:
    type = next((entry["key"] for entry in entries if isinstance(entry["key"], Type)), None)
    return f"dlti.target_device_spec does not allow type as a key: {type!r}" if type else _verify_layout(entries)


@dialect.verifies_parameters(_SYSTEM)
def _verify_system(entries: Entries) -> str | None:
    name = _repeated_key(entries)
    return None if name is None else f"repeated Device ID in dlti.target_system_spec: {name}"
