"""The dialects that a text is read with. Each is loaded when it is first named."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import Description, DialectFacts, OpFacts, ValueSlot
from mlir_lens.catalog.terms import Compiled, compile_term, evaluate_on
from mlir_lens.ir import Attribute, Operation, Type, Unknowable
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Group, Groups, OpKind
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.attr_or_type_defs import AttrOrTypeDef
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.format_parser import compile_parser
from mlir_lens.syntax.formats.format_printer import compile_printer
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState

if TYPE_CHECKING:
    from mlir_lens.syntax.printing.printer import Printer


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
        self.dialect_names = dialect_names
        self.type_cache: dict[str, Type] = {}
        self._load_facts = load_facts
        self._dialects: dict[str, Dialect] = {}
        self._definitions: dict[str, OpDefinition] = {}
        self._attrs_and_types: dict[str, AttrOrTypeDef] = {}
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

    def attr_or_type_def(self, name: str) -> AttrOrTypeDef | None:
        """`name` has its sigil: `!llvm.ptr`, `#gpu.dim`."""
        if name not in self._attrs_and_types:
            prefix, _, mnemonic = name[1:].partition(".")
            dialect = self.load(prefix)
            if dialect is None:
                return None
            if (facts := dialect.facts["types" if name[0] == "!" else "attributes"].get(mnemonic)) is None:
                return None
            self._attrs_and_types[name] = AttrOrTypeDef(name, facts, dialect)
        return self._attrs_and_types[name]

    def description(self, name: str) -> Description | None:
        """What a project's `.td` files say of an op, a family with its sigil, or an enum by its qualified name."""
        return None

    def make(self, definition: str, parameters: Sequence[Any]) -> Any:
        """`family` is a name with its sigil, or a class such as `gpu.AsyncTokenType`."""
        name = definition if definition[0] in "!#" else self._name_of_class(definition)
        if name is None or (found := self.attr_or_type_def(name)) is None or not found.is_readable:
            raise Unknowable
        return found.make(*parameters)

    def _name_of_class(self, class_name: str) -> str | None:
        dialect = self.load(class_name.partition(".")[0].lower())
        if dialect is None:
            return None
        for sigil, attrs_and_types in (("!", dialect.facts["types"]), ("#", dialect.facts["attributes"])):
            for mnemonic, facts in attrs_and_types.items():
                if class_name in facts.get("interfaces", ()):
                    return f"{sigil}{dialect.name}.{mnemonic}"
        return None


_SEGMENTS_BY_TRAIT = {"AttrSizedOperandSegments": OPERAND_SEGMENTS, "AttrSizedResultSegments": RESULT_SEGMENTS}


class OpDefinition(OpKind):
    is_registered = True

    def __init__(self, name: str, facts: OpFacts, dialect: Dialect) -> None:
        super().__init__(name)
        self.facts = facts
        self.context = dialect.context
        self.traits = frozenset(facts.get("traits", ()))
        self.constraints: dict[str, Constraint] = {}
        """By the name of the part. An unnamed part is called `results#0` or the like."""

        def groups(slots: list[ValueSlot], what: str) -> Groups:
            names = [slot["name"] or f"{what}#{at}" for at, slot in enumerate(slots)]
            named = list(zip(names, slots, strict=True))
            self.constraints.update({name: dialect.constraint(slot["constraint"]) for name, slot in named})
            return Groups([Group(name, slot.get("arity", "one")) for name, slot in named])

        self.operands = groups(facts.get("operands", []), "operands")
        self.results = groups(facts.get("results", []), "results")
        self.regions = groups(facts.get("regions", []), "regions")
        self.successors = groups(facts.get("successors", []), "successors")
        self.attribute_slots = {slot["name"]: slot for slot in facts.get("attributes", [])}
        for slot in self.attribute_slots.values():
            self.constraints[slot["name"]] = dialect.constraint(slot["constraint"])
        self.segment_attributes = [name for trait, name in _SEGMENTS_BY_TRAIT.items() if trait in self.traits]
        self.inherent = frozenset([*self.attribute_slots, *self.segment_attributes])
        self.implied = self._default_values()
        """Every attribute's default, which the custom form leaves out."""
        self.defaults = {
            name: value for name, value in self.implied.items() if not self.attribute_slots[name].get("optional")
        }

    def _default_values(self) -> dict[str, Attribute]:
        values = {}
        for name, slot in self.attribute_slots.items():
            with suppress(Unknowable, ValueError, TypeError):
                if slot.get("default") is not None:
                    values[name] = self.constraints[name].attribute_from(
                        evaluate_on(slot["default"], None, self.context)
                    )
        return values

    def attribute_complaints(self, attributes: Mapping[str, Attribute]) -> Iterator[str]:
        for name in attributes:
            if name in self.attribute_slots and not self.constraints[name].allows(attributes[name]):
                yield f"attribute '{name}' failed to satisfy constraint: {self.constraints[name].summary}"

    def enum_case(self, name: str, attribute: Attribute) -> str:
        if isinstance(attribute, ir.DialectAttr):
            keyword: str = attribute.parameters[0]
            return keyword
        enum = self.constraints[name].integer_enum
        if enum is None or not isinstance(attribute, ir.IntegerAttr):
            raise Unknowable
        return enum.spelling(attribute.value % 2 ** enum.facts["width"])

    def attributes_from(self, values: Mapping[str, Any]) -> dict[str, Attribute]:
        """With the defaults. Inherent attributes may be plain values; None, and False for a flag, leave one out."""
        attributes = dict(self.defaults)
        for name, value in values.items():
            constraint = self.constraints.get(name) if name in self.attribute_slots else None
            if value is not None and not (value is False and constraint and constraint.storage == "UnitAttr"):
                attributes[name] = constraint.attribute_from(value) if constraint else value
        return attributes

    @cached_property
    def required_attributes(self) -> list[str]:
        return sorted(
            name
            for name, slot in self.attribute_slots.items()
            if not slot.get("optional") and "default" not in slot and "property" not in self.constraints[name].facts
        )

    @cached_property
    def relations(self) -> list[tuple[str, Compiled]]:
        """Each with its summary."""
        return [(each["summary"], compile_term(each["test"], self.context)) for each in self.facts.get("relations", ())]

    @property
    def has_custom_form(self) -> bool:
        return "syntax" in self.facts or "handwritten_syntax" in self.facts

    def may_use_directive(self, name: str) -> bool:
        """Whether our hook for a custom directive of that name is the one that its format means."""
        return True

    @cached_property
    def parser(self) -> Callable[[OpParser, OpState], None] | None:
        """None where we cannot read its custom form."""
        return hooks.parses.get(self.hook_name) or compile_parser(self)

    @cached_property
    def printer(self) -> Callable[[Printer, Operation], None] | None:
        return hooks.prints.get(self.hook_name) or (compile_printer(self) if self.parser else None)


def context_of(op: Operation) -> Context:
    """For an op that has a definition."""
    assert isinstance(op.kind, OpDefinition)
    return op.kind.context
