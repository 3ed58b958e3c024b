"""Upstream's dialects with a project's laid over them, op by op."""

import copy
import json
from functools import cached_property

from mlir_lens.catalog import store
from mlir_lens.catalog.schema import Description, DialectFacts, empty_dialect
from mlir_lens.project.comparing import attrs_and_types_of, differing_attrs_and_types, differing_ops, slots_of
from mlir_lens.project.definitions import OwnAttrOrTypeDef, OwnOp
from mlir_lens.project.importing import Imported
from mlir_lens.syntax.context import Context, Dialect, OpDefinition
from mlir_lens.syntax.formats.attr_or_type_defs import AttrOrTypeDef


class ProjectContext(Context):
    """Types are interned by their family, and our hooks make upstream's. So what the project leaves as it is, or
    defines just as we do, is the very object that `base` has."""

    def __init__(self, base: Context, imported: Imported, key: str = "") -> None:
        """It does not touch `base`, so any thread may make one."""
        self.key = key
        """Of the import."""
        self.whole_import = imported
        self.imported = {name: facts for name, facts in imported["dialects"].items() if name != "builtin"}
        super().__init__({*base.dialect_names, *self.imported}, self._merged)
        self.base = base
        self.partial_dialects = {name for name in imported["partial"] if not base.has_dialect(name)}
        self._descriptions = imported["descriptions"]
        self._own_ops: set[str] = set()
        self._replaced_attrs_and_types: set[str] = set()
        for name, theirs in self.imported.items():
            ours = store.load_dialect(name) if base.has_dialect(name) else empty_dialect()
            self._own_ops.update(f"{name}.{mnemonic}" for mnemonic in differing_ops(theirs, ours))
            self._replaced_attrs_and_types.update(differing_attrs_and_types(name, theirs, ours))

    def description(self, name: str) -> Description | None:
        return self._descriptions.get(name)

    @cached_property
    def own_definitions(self) -> dict[str, set[str]]:
        """By dialect: the ops, types and attributes that the project adds or defines otherwise."""
        attrs_and_types = (
            definition for name, facts in self.imported.items() for definition in attrs_and_types_of(name, facts)
        )
        added = (definition for definition in attrs_and_types if self.base.attr_or_type_def(definition) is None)
        found: dict[str, set[str]] = {name: set() for name in self.imported}
        for name in (*self._own_ops, *self._replaced_attrs_and_types, *added):
            found[name.lstrip("!#").partition(".")[0]].add(name)
        return found

    def load(self, dialect: str) -> Dialect | None:
        if dialect not in self._dialects and self.has_dialect(dialect):
            is_shared = not self._replaced_attrs_and_types and not (
                dialect in self.imported and self.own_definitions[dialect]
            )
            shared = self.base.load(dialect) if is_shared else None
            self._dialects[dialect] = shared or Dialect(dialect, self._merged(dialect), self)
        return self._dialects.get(dialect)

    def _merged(self, name: str) -> DialectFacts:
        ours = loaded.facts if (loaded := self.base.load(name)) else empty_dialect()
        theirs = self.imported.get(name) or empty_dialect()
        ops = {key: copy.deepcopy(op) for key, op in theirs["ops"].items() if f"{name}.{key}" in self._own_ops}
        for _, slot in (each for op in ops.values() for each in slots_of(op)):
            slot["constraint"] += len(ours["constraints"])
        merged = DialectFacts(
            ops=ours["ops"] | ops,
            types=dict(ours["types"]),
            attributes=dict(ours["attributes"]),
            enums=ours["enums"] | theirs["enums"],
            constraints=ours["constraints"] + theirs["constraints"],
        )
        for definition, facts in attrs_and_types_of(name, theirs).items():
            table, mnemonic = merged["types" if definition[0] == "!" else "attributes"], definition.partition(".")[2]
            if definition in self._replaced_attrs_and_types or mnemonic not in table:
                table[mnemonic] = facts
        return merged

    def _names_a_replaced_one(self, facts: object) -> bool:
        text = json.dumps(facts)
        return any(f'"{definition}"' in text for definition in self._replaced_attrs_and_types)

    def definition(self, name: str) -> OpDefinition | None:
        if name not in self._definitions:
            prefix, _, mnemonic = name.partition(".")
            if (dialect := self.load(prefix)) is None or (facts := dialect.facts["ops"].get(mnemonic)) is None:
                return None
            constraints = [dialect.facts["constraints"][slot["constraint"]] for _, slot in slots_of(facts)]
            is_own = name in self._own_ops or self._names_a_replaced_one(constraints)
            shared = None if is_own else self.base.definition(name)
            self._definitions[name] = shared or OwnOp(name, facts, dialect)
        return self._definitions[name]

    def attr_or_type_def(self, name: str) -> AttrOrTypeDef | None:
        if name not in self._attrs_and_types:
            prefix, _, mnemonic = name[1:].partition(".")
            if (dialect := self.load(prefix)) is None:
                return None
            if (facts := dialect.facts["types" if name[0] == "!" else "attributes"].get(mnemonic)) is None:
                return None
            is_own = name in self._replaced_attrs_and_types or self._names_a_replaced_one(facts)
            shared = None if is_own else self.base.attr_or_type_def(name)
            self._attrs_and_types[name] = shared or OwnAttrOrTypeDef(name, facts, dialect)
        return self._attrs_and_types[name]
