"""The dialects that a text is read with. Each is loaded when it is first named."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import Description, DialectFacts
from mlir_lens.ir import Type, Unknowable
from mlir_lens.ir.kinds import OpKind
from mlir_lens.syntax import hooks
from mlir_lens.syntax.constraints import Constraint
from mlir_lens.syntax.definitions import OpDefinition
from mlir_lens.syntax.families import Family
from mlir_lens.syntax.limits import RECURSION_LIMIT


class Dialect:
    def __init__(self, name: str, facts: DialectFacts, context: Context) -> None:
        self.name = name
        self.facts = facts
        self.context = context
        self._constraints: dict[int, Constraint] = {}

    @cached_property
    def enums(self) -> dict[str, Enum]:
        return {key: Enum(facts) for key, facts in self.facts["enums"].items()}

    @cached_property
    def op_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}.{mnemonic}" for mnemonic in self.facts["ops"])

    def constraint(self, position: int) -> Constraint:
        if position not in self._constraints:
            self._constraints[position] = Constraint(self.facts["constraints"][position], self)
        return self._constraints[position]


class Context:
    partial_dialects: Collection[str] = ()
    """Those of which we may lack ops, so that an unknown one is no error."""

    def __init__(self, dialect_names: Collection[str], load_facts: Callable[[str], DialectFacts]) -> None:
        """`load_facts` also registers the dialect's hooks."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        self.dialect_names = dialect_names
        self.type_cache: dict[str, Type] = {}
        self._load_facts = load_facts
        self._dialects: dict[str, Dialect] = {}
        self._definitions: dict[str, OpDefinition] = {}
        self._families: dict[str, Family] = {}
        self._unregistered: WeakValueDictionary[str, OpKind] = WeakValueDictionary()

    def has_dialect(self, name: str) -> bool:
        return name in self.dialect_names

    def load(self, dialect: str) -> Dialect | None:
        if dialect not in self._dialects and dialect in self.dialect_names:
            facts = self._load_facts(dialect)
            if extend := hooks.extends.get(dialect):
                extend(facts)
            self._dialects.setdefault(dialect, Dialect(dialect, facts, self))
        return self._dialects.get(dialect)

    def definition(self, name: str) -> OpDefinition | None:
        if name not in self._definitions:
            prefix, _, mnemonic = name.partition(".")
            dialect = self.load(prefix)
            if dialect is None or mnemonic not in dialect.facts["ops"]:
                return None
            self._definitions[name] = OpDefinition(name, dialect.facts["ops"][mnemonic], dialect)
        return self._definitions[name]

    def kind(self, name: str) -> OpKind:
        return self.definition(name) or self._unregistered.setdefault(name, OpKind(name))

    def op_names(self, dialect: str) -> Sequence[str]:
        loaded = self.load(dialect)
        return loaded.op_names if loaded else ()

    def family(self, name: str) -> Family | None:
        """`name` has its sigil: `!llvm.ptr`, `#gpu.dim`."""
        if name not in self._families:
            prefix, _, mnemonic = name[1:].partition(".")
            dialect = self.load(prefix)
            if dialect is None:
                return None
            if (facts := dialect.facts["types" if name[0] == "!" else "attributes"].get(mnemonic)) is None:
                return None
            self._families[name] = Family(name, facts, dialect)
        return self._families[name]

    def description(self, name: str) -> Description | None:
        """What a project's `.td` files say of an op, a family with its sigil, or an enum by its qualified name."""
        return None

    def make(self, family: str, parameters: Sequence[Any]) -> Any:
        """`family` is a name with its sigil, or a class such as `gpu.AsyncTokenType`."""
        name = family if family[0] in "!#" else self._family_of_class(family)
        if name is None or (found := self.family(name)) is None or not found.is_readable:
            raise Unknowable
        return found.make(*parameters)

    def _family_of_class(self, class_name: str) -> str | None:
        dialect = self.load(class_name.partition(".")[0].lower())
        if dialect is None:
            return None
        for sigil, families in (("!", dialect.facts["types"]), ("#", dialect.facts["attributes"])):
            for mnemonic, facts in families.items():
                if class_name in facts.get("interfaces", ()):
                    return f"{sigil}{dialect.name}.{mnemonic}"
        return None
