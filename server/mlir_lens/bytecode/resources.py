"""The resources of a file, as the `{-# ... #-}` at the end of its text."""

from collections.abc import Iterable

from mlir_lens.bytecode.entries import Entries
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.stream import Budget
from mlir_lens.bytecode.tables import Resource
from mlir_lens.ir.attributes import quote, spell_name

_BLOB, _BOOLEAN, _STRING = range(3)


def spell_resources(entries: Entries) -> str:
    tables = entries.tables
    sections = {"dialect_resources": tables.dialect_resources, "external_resources": tables.external_resources}
    texts = []
    for title, resources in sections.items():
        owners: dict[str, list[str]] = {}
        for resource in resources:
            if resource.data.left:  # otherwise it is only declared
                line = f"      {_key(resource, entries.budget)}: {_value(Fields(resource.data, entries), resource)}"
                owners.setdefault(resource.owner, []).append(line)
        if owners:
            texts.append(_group("  ", title, (_group("    ", spell_name(name), owners[name]) for name in owners)))
    return "\n{-#\n" + ",\n".join(texts) + "\n#-}\n" if texts else ""


def _key(resource: Resource, budget: Budget) -> str:
    budget.spend(len(resource.key))
    return spell_name(resource.key)


def _group(indent: str, name: str, members: Iterable[str]) -> str:
    return f"{indent}{name}: {{\n" + ",\n".join(members) + f"\n{indent}}}"


def _value(f: Fields, resource: Resource) -> str:
    if resource.kind == _BOOLEAN:
        return "true" if f.boolean() else "false"
    if resource.kind == _STRING:
        return quote(f.string())
    if resource.kind != _BLOB:
        raise f.damaged("a resource is of no known kind")
    alignment, size = f.number(), f.number()
    data = f.align(alignment).take(size)
    return f'"0x{alignment.to_bytes(4, "little").hex().upper()}{data.hex().upper()}"'
