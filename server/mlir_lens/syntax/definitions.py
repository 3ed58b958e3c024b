"""The one definition of an op, from which its parser, printer, verifier and hover are made."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mlir_lens import ir
from mlir_lens.catalog.schema import OpFacts, ValueSlot
from mlir_lens.catalog.terms import Compiled, compile_term, evaluate_on
from mlir_lens.ir import Attribute, Operation, Unknowable
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Group, Groups, OpKind
from mlir_lens.syntax import hooks
from mlir_lens.syntax.constraints import Constraint
from mlir_lens.syntax.format_parser import compile_parser
from mlir_lens.syntax.format_printer import compile_printer

if TYPE_CHECKING:
    from mlir_lens.syntax.context import Context, Dialect
    from mlir_lens.syntax.op_parser import OpParser, OpState
    from mlir_lens.syntax.printer import Printer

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
