"""Edits to the facts of a dialect. Formats are in MLIR's language for them, with no backticks around most literals."""

import copy
from collections.abc import Mapping

from mlir_lens.catalog.assembly_format import elements_of
from mlir_lens.catalog.schema import (
    AttributeSlot,
    AttrOrTypeFacts,
    Constraint,
    DialectFacts,
    Element,
    EnumFacts,
    OpFacts,
    Parameter,
    Term,
    ValueSlot,
    slots_of,
)
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.docs import Docs, OpDocs
from mlir_lens.ir.kinds import Arity
from mlir_lens.syntax.formats.attr_or_type_format import variables_in

_DICTIONARIES = (["attr-dict"], ["attr-dict-with-keyword"])


def _elements(source: str) -> list[Element]:
    return elements_of(source, has_bare_literals=True)


def _substituted(elements: list[Element], old: list[Element], new: list[Element]) -> list[Element]:
    """`old` is looked for outside groups and directives."""
    at = next(at for at in range(len(elements)) if elements[at : at + len(old)] == old)
    return [*elements[:at], *new, *elements[at + len(old) :]]


def _with_bare_cases(element: Element, variables: set[str]) -> Element:
    match element:
        case str():
            return ["enum", element] if element in variables else element
        case ["optional", then, otherwise, anchor]:
            return ["optional", *([_with_bare_cases(e, variables) for e in part] for part in (then, otherwise)), anchor]
        case ["oilist", *clauses]:
            return ["oilist", *([_with_bare_cases(e, variables) for e in clause] for clause in clauses)]
    return element


class Ops:
    """Some ops of a dialect, which all get the same edits."""

    def __init__(self, edits: "Edits", ops: list[OpFacts]) -> None:
        self._edits, self.facts = edits, ops

    def format(self, source: str) -> "Ops":
        for op in self.facts:
            op["syntax"] = _elements(source)
        return self

    def replace(self, old: str, new: str) -> "Ops":
        """A part of the format."""
        for op in self.facts:
            op["syntax"] = _substituted(op["syntax"], _elements(old), _elements(new))
        return self

    def write(self, source: str) -> "Ops":
        """Adds to the format, just before the attribute dictionary."""
        added = _elements(source)
        for op in self.facts:
            dictionary = next(each for each in op["syntax"] if each in _DICTIONARIES)
            op["syntax"] = _substituted(op["syntax"], [dictionary], [*added, dictionary])
        return self

    def attribute(self, name: str, constraint: Constraint, default: Term = None, *, required: bool = False) -> "Ops":
        """Adds one, or puts it in the place of its namesake."""
        slot = AttributeSlot(name=name, constraint=self._edits.position_of(constraint))
        if default is not None:
            slot["default"] = default
        elif not required:
            slot["optional"] = True
        for op in self.facts:
            slots = {each["name"]: each for each in op.get("attributes", [])}
            op["attributes"] = list((slots | {name: slot.copy()}).values())
        return self

    def operand(self, name: str, constraint: Constraint, arity: Arity = "one", *, before: str = "") -> "Ops":
        for op in self.facts:
            slots = op.setdefault("operands", [])
            at = [each["name"] for each in slots].index(before) if before else len(slots)
            slots.insert(at, ValueSlot(name=name, constraint=self._edits.position_of(constraint), arity=arity))
        return self

    def result(self, name: str, constraint: Constraint) -> "Ops":
        for op in self.facts:
            op.setdefault("results", []).append(ValueSlot(name=name, constraint=self._edits.position_of(constraint)))
        return self

    def constrain(self, part: str, constraint: Constraint) -> "Ops":
        """Of a part that they have, which stays as it is otherwise."""
        position = self._edits.position_of(constraint)
        for op in self.facts:
            next(slot for _, slot in slots_of(op) if slot["name"] == part)["constraint"] = position
        return self

    def without(self, *names: str) -> "Ops":
        """Drops operands, attributes and traits."""
        for op in self.facts:
            op["operands"] = [each for each in op.get("operands", []) if each["name"] not in names]
            op["attributes"] = [each for each in op.get("attributes", []) if each["name"] not in names]
            op["traits"] = [each for each in op.get("traits", []) if each not in names]
        return self


class Edits:
    """Ops are named without their dialect, and several with spaces between them."""

    def __init__(self, facts: DialectFacts) -> None:
        self.facts = facts

    def ops(self, names: str) -> Ops:
        return Ops(self, [self.facts["ops"][name] for name in names.split()])

    def leaving_out(self, *attributes: str) -> Ops:
        """The ops whose format left one of these attributes to the dictionary."""
        ops = [op for op in self.facts["ops"].values() if "syntax" in op]
        return Ops(self, [op for op in ops if not set(attributes).isdisjoint(unwritten_attributes(op))])

    def new(self, names: str, like: str = "") -> Ops:
        """Copies of an op, or ops with no parts."""
        for name in names.split():
            op = self.facts["ops"][name] = copy.deepcopy(self.facts["ops"][like]) if like else OpFacts()
            op.pop("class_name", None)
        return self.ops(names)

    def remove(self, names: str) -> None:
        for name in names.split():
            del self.facts["ops"][name]

    def constraint_of(self, op: str, part: str) -> Constraint:
        position: int = next(slot["constraint"] for _, slot in slots_of(self.facts["ops"][op]) if slot["name"] == part)
        return self.facts["constraints"][position]

    def position_of(self, constraint: Constraint) -> int:
        self.facts["constraints"].append(constraint)
        return len(self.facts["constraints"]) - 1

    def add_cases(self, enum: str, **cases: int) -> None:
        self.facts["enums"][enum]["cases"] |= cases

    def add_enum_attribute(self, mnemonic: str, enum: EnumFacts) -> None:
        self.facts["enums"][name := enum["qualified_name"].rpartition(":")[2]] = enum
        parameter = Parameter(name="value", kind="enum", of=name)
        self.facts["attributes"][mnemonic] = AttrOrTypeFacts(
            parameters=[parameter], syntax=["<", "$value", ">"], is_enum=True
        )

    def bracket_enums(self, dialect: str) -> None:
        """`#gpu<dim x>` has become `#gpu.dim<x>`. The formats that wrote the case alone still do."""
        bare = {name: each for name, each in self.facts["attributes"].items() if each.get("syntax") == ["$value"]}
        for each in bare.values():
            each["syntax"] = ["<", "$value", ">"]
        definitions, constraints = {f"#{dialect}.{name}" for name in bare}, self.facts["constraints"]
        for op in self.facts["ops"].values():
            slots = op.get("attributes", ()) if "syntax" in op else ()
            if names := {
                f"${s['name']}" for s in slots if constraints[s["constraint"]].get("definition") in definitions
            }:
                op["syntax"] = [_with_bare_cases(element, names) for element in op["syntax"]]

    def make_strict(self) -> None:
        for op in self.facts["ops"].values():
            op["strict_properties"] = True


def unwritten_attributes(op: OpFacts) -> set[str]:
    """Those for which its format has no variable, and which do not hold the sizes of a group of operands."""
    names = {slot["name"] for slot in op.get("attributes", ())}
    sizes = (slot.get("segments", "") for slot in op.get("operands", ()))
    return names and names.difference(variables_in(op["syntax"]), sizes)


def summarize(dialect: Dialect, summaries: Mapping[str, str]) -> None:
    """The hover text of new ops, by their names without the dialect."""
    for name, summary in summaries.items():
        dialect.implements(Docs, f"{dialect.name}.{name}")({f"{dialect.name}.{name}": OpDocs(summary)}.get)
