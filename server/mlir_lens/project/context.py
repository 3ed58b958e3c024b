"""Upstream's dialects with a project's laid over them, op by op."""

import copy
import json
from functools import cached_property, partial

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import Description, DialectFacts, OpFacts, attrs_and_types_of, slots_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.project.comparing import differing_attrs_and_types, differing_ops
from mlir_lens.project.definitions import OwnOp
from mlir_lens.project.given_formats import with_given_format
from mlir_lens.project.importing import Imported
from mlir_lens.syntax.context import Context, OpDefinition, Release
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef


class ProjectContext(Context):
    """What the project leaves as it is, or defines just as we do, stays upstream's."""

    def __init__(self, base: Context, imported: Imported, key: str = "") -> None:
        """It does not touch `base`, so any thread may make one."""
        self.key = key
        """Of the import."""
        self.whole_import = imported
        self.imported = {name: facts for name, facts in imported["dialects"].items() if name != "builtin"}
        self._base = base
        super().__init__(base.release, [*base.extra, *map(self._as_dialect, self.imported)], base.plugins)
        self.partial_dialects = {name for name in imported["partial"] if not base.has_dialect(name)}
        self._descriptions = imported["descriptions"]
        self._own_ops: set[str] = set()
        self._replaced: set[str] = set()
        """Upstream's types and attributes that it defines otherwise."""
        for name, theirs in self.imported.items():
            ours = self.release.load_facts(name)
            self._own_ops.update(f"{name}.{mnemonic}" for mnemonic in differing_ops(theirs, ours))
            self._replaced.update(differing_attrs_and_types(name, theirs, ours))

    def _on(self, release: Release) -> Context:
        return ProjectContext(self._base.under(release.number), self.whole_import, self.key)

    def description(self, name: str) -> Description | None:
        return self._descriptions.get(name)

    @cached_property
    def own_definitions(self) -> dict[str, set[str]]:
        """By dialect: the ops, types and attributes that the project adds or defines otherwise."""
        defined = (each for name, facts in self.imported.items() for each in attrs_and_types_of(name, facts))
        added = (name for name in defined if self.release.context.attr_or_type_def(name) is None)
        found: dict[str, set[str]] = {name: set() for name in self.imported}
        for name in (*self._own_ops, *self._replaced, *added):
            found[name.lstrip("!#").partition(".")[0]].add(name)
        return found

    def _as_dialect(self, name: str) -> Dialect:
        dialect = Dialect(name)
        dialect.defines(name)(partial(self._lay_over, name))
        return dialect

    def _lay_over(self, name: str, facts: DialectFacts) -> None:
        theirs = self.imported[name]
        ops = {key: copy.deepcopy(op) for key, op in theirs["ops"].items() if f"{name}.{key}" in self._own_ops}
        for _, slot in (each for op in ops.values() for each in slots_of(op)):
            slot["constraint"] += len(facts["constraints"])
        facts["ops"] |= {key: with_given_format(f"{name}.{key}", op, self.plugins) for key, op in ops.items()}
        facts["enums"] |= theirs["enums"]
        facts["constraints"] += theirs["constraints"]
        for full_name, definition in attrs_and_types_of(name, theirs).items():
            table, mnemonic = facts["types" if full_name[0] == "!" else "attributes"], full_name.partition(".")[2]
            if full_name in self._replaced or mnemonic not in table:
                table[mnemonic] = with_given_format(full_name, definition, self.plugins)

    def _names_a_replaced_one(self, facts: object) -> bool:
        text = json.dumps(facts) if self._replaced else ""
        return any(f'"{name}"' in text for name in self._replaced)

    def _define_op(self, name: str, facts: OpFacts, dialect: LoadedDialect) -> OpDefinition:
        constraints = [dialect.facts["constraints"][slot["constraint"]] for _, slot in slots_of(facts)]
        if name in self._own_ops or self._names_a_replaced_one(constraints):
            return OwnOp(name, facts, dialect, self)
        return super()._define_op(name, facts, dialect)

    def _is_own(self, definition: AttrOrTypeDef, upstream: AttrOrTypeDef | None) -> bool:
        is_replaced = definition.full_name in self._replaced or self._names_a_replaced_one(definition.facts)
        return is_replaced or (upstream is None and definition.dialect.name in self.imported)
