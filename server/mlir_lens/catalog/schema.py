"""The catalog's schema: what is known about a dialect without running any of its code."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from mlir_lens.ir.kinds import Arity

Term = Any
"""A constraint or a computed type, as data.

A number or boolean stands for itself, `"$name"` for a part of the op (`"$self"` for the thing tested), any
other string for itself, and `[function, argument, ...]` for a call of a function of `terms`. A function
that is not known there, such as `["unchecked"]`, leaves the term without a verdict.
"""

Element = Any
"""One element of an assembly format.

`"$name"` is a variable and any other string a literal. A list is a directive, `[name, argument, ...]`;
`["optional", elements, else_elements, anchor_index]` and `["oilist", [keyword, element, ...], ...]` hold
further elements.
"""


class Availability(TypedDict, total=False):
    """What a SPIR-V op or enum case needs. One of the extensions, and one of the capabilities, is enough."""

    min_version: str
    max_version: str
    extensions: list[str]
    capabilities: list[str]


class Encoding(TypedDict):
    """The SPIR-V instruction that an op stands for."""

    opcode: int
    instruction_set: NotRequired[str]
    """The extended set that the opcode belongs to."""
    arguments: list[str]
    """Its operands and attributes, in the instruction's order."""


class EnumFacts(TypedDict):
    qualified_name: str
    """As diagnostics name it."""
    summary: str
    width: int
    cases: dict[str, int]
    separator: NotRequired[str]
    """Present where the cases are flags that combine."""
    prefers_groups: NotRequired[bool]
    availability: NotRequired[dict[str, Availability]]
    implies: NotRequired[dict[str, list[str]]]


class Constraint(TypedDict, total=False):
    summary: str
    test: Term
    builds: Term
    """The one type that satisfies it; for an attribute, the type that its syntax leaves out."""
    definition: str
    """The dialect type or attribute that it asks for, with its sigil."""
    storage: str
    """The class of the type or attribute, or `SymbolName`."""
    enum: str
    property: Literal["unit", "enum", "other"]
    keyword: str
    """An enum property written `keyword<flags>`."""


class ValueSlot(TypedDict):
    name: str
    constraint: int
    arity: NotRequired[Arity]
    segments: NotRequired[str]
    """The attribute that holds the sizes of a nested group."""


class AttributeSlot(TypedDict):
    name: str
    constraint: int
    optional: NotRequired[bool]
    default: NotRequired[Term]


class Relation(TypedDict):
    """A constraint between an op's parts. Some also tell the parser a type that the syntax leaves out."""

    summary: str
    test: Term
    same_type: NotRequired[list[str]]
    source: NotRequired[str]
    target: NotRequired[str]
    transform: NotRequired[Term]


class OpFacts(TypedDict, total=False):
    class_name: str
    """As MLIR's reference heads it: `gpu::ShuffleOp`."""
    operands: list[ValueSlot]
    results: list[ValueSlot]
    regions: list[ValueSlot]
    successors: list[ValueSlot]
    attributes: list[AttributeSlot]
    traits: list[str]
    relations: list[Relation]
    parents: list[str]
    terminator: str
    """The op that ends its regions, which the custom form may leave out."""
    default_dialect: str
    syntax: list[Element]
    strict_properties: bool
    """Its format refuses its own attributes in `attr-dict`, and writes `prop-dict` as `<key = value>`."""
    handwritten_syntax: bool
    handwritten_rules: bool
    availability: Availability
    encoding: Encoding


class Parameter(TypedDict):
    name: str
    kind: Literal["integer", "boolean", "string", "type", "attribute", "self_type", "enum", "affine_map", "custom"]
    is_list: NotRequired[bool]
    of: NotRequired[str]
    """The enum, the type or attribute with its sigil, or the class."""
    optional: NotRequired[bool]
    default: NotRequired[Term]


class AttrOrTypeFacts(TypedDict, total=False):
    """A dialect's type or attribute."""

    parameters: list[Parameter]
    interfaces: list[str]
    syntax: list[Element]
    handwritten_syntax: bool
    is_enum: bool


class DialectFacts(TypedDict):
    ops: dict[str, OpFacts]
    types: dict[str, AttrOrTypeFacts]
    attributes: dict[str, AttrOrTypeFacts]
    enums: dict[str, EnumFacts]
    constraints: list[Constraint]


class Description(TypedDict):
    """What a `.td` record says in words, and where it is. The committed catalog has none."""

    summary: str
    details: str
    file: str
    line: int
    """From zero, as is the column of the record's name."""
    column: int


def empty_dialect() -> DialectFacts:
    return DialectFacts(ops={}, types={}, attributes={}, enums={}, constraints=[])


def handwritten_facts(*parameter_names: str, classes: Sequence[str] = ()) -> AttrOrTypeFacts:
    """Of a type or attribute that TableGen does not define."""
    parameters = [Parameter(name=name, kind="custom") for name in parameter_names]
    return AttrOrTypeFacts(parameters=parameters, interfaces=list(classes), handwritten_syntax=bool(parameters))


def new_slot(facts: DialectFacts, name: str, constraint: Constraint) -> ValueSlot:
    """For an op that TableGen does not define."""
    facts["constraints"].append(constraint)
    return ValueSlot(name=name, constraint=len(facts["constraints"]) - 1)


def attrs_and_types_of(dialect: str, facts: DialectFacts) -> dict[str, AttrOrTypeFacts]:
    """By their full names."""
    tables = ("!", facts["types"]), ("#", facts["attributes"])
    return {f"{sigil}{dialect}.{mnemonic}": each for sigil, table in tables for mnemonic, each in table.items()}


_SLOTS = ("operands", "attributes", "results", "regions", "successors")


def slots_of(op: OpFacts) -> Iterator[tuple[str, Any]]:
    """Each with the kind of part that it is."""
    parts: Any = op
    return ((kind, slot) for kind in _SLOTS for slot in parts.get(kind, ()))
