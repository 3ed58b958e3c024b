"""A view of `llvm-tblgen --dump-json` that follows references."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any


def class_name(spelling: str) -> str:
    """`::mlir::gpu::ObjectAttr` as the catalog names it: `gpu.ObjectAttr`."""
    parts = [part for part in spelling.strip().split("::") if part not in ("", "mlir", "llvm", "OpTrait", "TypeTrait")]
    return ".".join(parts[-2:])


def short_name(spelling: str) -> str:
    return re.split(r"::|\.", spelling.strip())[-1]


class Record:
    def __init__(self, dump: Dump, fields: dict[str, Any]) -> None:
        self._dump = dump
        self._fields = fields
        self.name: str = fields["!name"]

    @property
    def namespace(self) -> str:
        dialect = self["dialect"] or self["opDialect"]
        return self["cppNamespace"] or (dialect["cppNamespace"] if dialect else "")

    def is_a(self, *classes: str) -> bool:
        return any(name in self._fields["!superclasses"] for name in classes)

    def __getitem__(self, field: str) -> Any:
        """None for a field that is absent or unset. A dag is a list of (value, name) pairs."""
        return self._follow(self._fields.get(field))

    def _follow(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._follow(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value["kind"] == "def":
            return self._dump.record(value["def"])
        if value["kind"] == "dag":
            return [(self._follow(argument), name or "") for argument, name in value["args"]]
        return None


def enum_width(enum: Record) -> int:
    width: int = enum["bitwidth"] or enum["baseAttrClass"]["valueType"]["bitwidth"]  # the second before 21
    return width


class Dump:
    def __init__(self, records: dict[str, Any]) -> None:
        self._records = records

    def record(self, name: str) -> Record:
        return Record(self, self._records[name])

    def all(self, class_: str) -> list[Record]:
        return [self.record(name) for name in self._records["!instanceof"].get(class_, ())]


class Names:
    """Finds the record behind a C++ name. It spans all dumps: a file may name a class without including it."""

    def __init__(self, dumps: Sequence[Dump]) -> None:
        self._dumps = dumps

    @cached_property
    def _attrs_and_types(self) -> dict[str, list[Record]]:
        return self._by_field("AttrOrTypeDef", "cppClassName")

    @cached_property
    def _enums(self) -> dict[str, list[Record]]:
        return self._by_field("EnumInfo", "className") or self._by_field("EnumAttrInfo", "className")  # before 21

    @cached_property
    def _enum_attributes(self) -> dict[str, list[Record]]:
        by_name = self._by_field("EnumAttrInfo", "specializedAttrClassName")
        return {name: [enum for enum in enums if enum["genSpecializedAttr"]] for name, enums in by_name.items()}

    def _by_field(self, class_: str, field: str) -> dict[str, list[Record]]:
        found: dict[str, list[Record]] = {}
        for record in (record for dump in self._dumps for record in dump.all(class_)):
            found.setdefault(record[field], []).append(record)
        return found

    @staticmethod
    def _choose(index: dict[str, list[Record]], spelling: str, namespace: str) -> Record | None:
        """A name without a namespace is looked up in `namespace`, as C++ would."""
        qualifier, _, name = class_name(spelling).rpartition(".")
        if not qualifier and "::" in spelling:
            return None
        wanted = qualifier or short_name(namespace)
        return next((record for record in index.get(name, ()) if wanted in record.namespace.split("::")), None)

    def definition(self, spelling: str, namespace: str = "") -> str | None:
        """The dialect type or attribute of that class, with its sigil."""
        found = self._choose(self._attrs_and_types, spelling, namespace)
        if found is None or not found["mnemonic"] or found["dialect"]["name"] == "builtin":
            return None
        return f"{'!' if found.is_a('TypeDef') else '#'}{found['dialect']['name']}.{found['mnemonic']}"

    def enum(self, spelling: str, namespace: str = "") -> Record | None:
        return self._choose(self._enums, spelling, namespace)

    def integer_enum(self, spelling: str, namespace: str = "") -> Record | None:
        """The enum whose attribute class this is, where that is stored as an integer."""
        return self._choose(self._enum_attributes, spelling, namespace)

    def _enum_case(self, spelling: str) -> Record | None:
        scope, _, symbol = spelling.rpartition("::")
        cases = (case for enum in self._enums.get(short_name(scope), ()) for case in enum["enumerants"])
        return next((case for case in cases if case["symbol"] == symbol), None)

    def enum_keyword(self, spelling: str) -> str | None:
        """The keyword for a C++ constant such as `spirv::Scope::Subgroup`."""
        return case["str"] if (case := self._enum_case(spelling)) else None

    def enum_number(self, spelling: str) -> int | None:
        return case["value"] if (case := self._enum_case(spelling)) else None

    @cached_property
    def _ops(self) -> dict[str, list[Record]]:
        found: dict[str, list[Record]] = {}
        for op in (op for dump in self._dumps for op in dump.all("Op")):
            found.setdefault(op.name.partition("_")[2] or op.name, []).append(op)
        return found

    def op_name(self, spelling: str, namespace: str) -> str | None:
        if short_name(spelling) == "ModuleOp" and class_name(spelling) == "ModuleOp" and "::" in spelling:
            return "builtin.module"
        found = self._choose(self._ops, spelling, namespace)
        return f"{found['opDialect']['name']}.{found['opName']}" if found else None
