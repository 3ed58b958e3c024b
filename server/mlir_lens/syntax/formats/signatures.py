"""What an op's definition declares: its parts, their constraints and defaults, and its dialect's answers about it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from mlir_lens import ir
from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import OpFacts, ValueSlot
from mlir_lens.catalog.terms import Compiled, compile_term, evaluate_on
from mlir_lens.ir import Attribute, Unknowable
from mlir_lens.ir.hooks import Hook, Interface
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Group, Groups, OpKind
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.grammars.definitions import Definitions

_Answer = TypeVar("_Answer")

_SEGMENTS_BY_TRAIT = {"AttrSizedOperandSegments": OPERAND_SEGMENTS, "AttrSizedResultSegments": RESULT_SEGMENTS}


@memoized()
def _constraint(context: Definitions, dialect: LoadedDialect, position: int) -> Constraint:
    return Constraint(dialect.facts["constraints"][position], dialect, context)


class OpSignature(OpKind):
    def __init__(self, name: str, facts: OpFacts, dialect: LoadedDialect, context: Definitions) -> None:
        super().__init__(name)
        self.is_registered = True
        self.facts = facts
        self.loaded_dialect = dialect
        self.release = dialect.release
        self.default_dialect = facts.get("default_dialect", "")
        self.traits = frozenset(facts.get("traits", ()))
        self.constraints: dict[str, Constraint] = {}
        """By the name of the part. An unnamed part is called `results#0` or the like."""

        def groups(slots: list[ValueSlot], what: str) -> Groups:
            names = [slot["name"] or f"{what}#{at}" for at, slot in enumerate(slots)]
            named = list(zip(names, slots, strict=True))
            self.constraints.update({name: _constraint(context, dialect, slot["constraint"]) for name, slot in named})
            return Groups([Group(name, slot.get("arity", "one")) for name, slot in named])

        self.operands = groups(facts.get("operands", []), "operands")
        self.results = groups(facts.get("results", []), "results")
        self.regions = groups(facts.get("regions", []), "regions")
        self.successors = groups(facts.get("successors", []), "successors")
        self.attribute_slots = {slot["name"]: slot for slot in facts.get("attributes", [])}
        for slot in self.attribute_slots.values():
            self.constraints[slot["name"]] = _constraint(context, dialect, slot["constraint"])
        self.segment_attributes = [name for trait, name in _SEGMENTS_BY_TRAIT.items() if trait in self.traits]
        self.inherent = frozenset([*self.attribute_slots, *self.segment_attributes])
        properties = (name for name in self.attribute_slots if self.constraints[name].facts.get("property") == "enum")
        self.enum_properties = frozenset(properties)
        self.implied = self._default_values()
        self.defaults = {
            name: value for name, value in self.implied.items() if not self.attribute_slots[name].get("optional")
        }

    def hooks(self, hook: Hook[_Answer]) -> Sequence[_Answer]:
        if (answers := self.known_answers.get(hook)) is None:
            names = self.name, *sorted(self.traits), self.dialect
            answers = self.loaded_dialect.overriding(hook, *names, with_upstream=self.follows_upstream(hook))
            self.known_answers[hook] = answers
        return answers

    def follows_upstream(self, hook: Hook[Any]) -> bool:
        return bool(self.hook_name or (self.upstream and isinstance(hook, Interface)))

    def replace(self, upstream: "OpSignature | None") -> None:
        """Makes it a project's own definition."""
        self.hook_name = ""
        if upstream is None:
            return
        dropped = {each.name for each in upstream.operands.all if each.arity != "one"} - self.operands.index.keys()
        kept = tuple(each for each in upstream.operands.all if each.name not in dropped)
        if (
            self.operands.all[: len(kept)] == kept
            and (self.results.all, self.regions.all) == (upstream.results.all, upstream.regions.all)
            and self.inherent.issuperset(upstream.required_attributes)
        ):
            self.upstream, self.operands.dropped = upstream, dropped

    def directive(self, hook: Hook[_Answer], name: str) -> _Answer | None:
        """The answer for a custom directive of its format."""
        names = f"{self.dialect}.{name}", name
        return next(iter(self.loaded_dialect.overriding(hook, *names, with_upstream=self.means_upstreams(name))), None)

    def means_upstreams(self, directive: str) -> bool:
        """Whether its format means upstream's custom directive of that name."""
        return True

    def _default_values(self) -> dict[str, Attribute]:
        values = {}
        for name, slot in self.attribute_slots.items():
            with suppress(Unknowable, ValueError, TypeError):
                if slot.get("default") is not None:
                    values[name] = self.constraints[name].attribute_from(
                        evaluate_on(slot["default"], None, self.loaded_dialect)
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
        return [
            (each["summary"], compile_term(each["test"], self.loaded_dialect))
            for each in self.facts.get("relations", ())
        ]

    @property
    def has_custom_form(self) -> bool:
        return "syntax" in self.facts or "handwritten_syntax" in self.facts
