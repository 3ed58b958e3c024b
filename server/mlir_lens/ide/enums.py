"""The enum cases that an op, type or attribute holds."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef


class EnumUse(NamedTuple):
    holder: str
    """The name of the op's attribute, or of the dialect's type or attribute."""
    enum: Enum
    cases: list[str]


def enum_uses(op: Operation) -> Iterator[EnumUse]:
    """A broken op may hold any case."""
    kind, own = op.kind, dict[str, Enum]()
    if isinstance(kind, OpDefinition):
        own = {name: enum for name in kind.attribute_slots if (enum := kind.constraints[name].enum)}
    if op.is_opaque:
        yield from (EnumUse(name, enum, list(enum.cases)) for name, enum in own.items())
    for name, value in op.attributes.items():
        if name not in own:
            yield from enum_parameters(value)
        else:
            with suppress(Unknowable):
                yield EnumUse(name, own[name], own[name].split(str(kind.enum_case(name, value))))


def enum_parameters(value: object) -> Iterator[EnumUse]:
    """Of a dialect's type or attribute."""
    if not isinstance(value, ir.DialectAttr | ir.DialectType) or not isinstance(
        definition := value.definition, AttrOrTypeDef
    ):
        return
    for parameter, held in zip(definition.parameters, value.parameters, strict=False):
        if parameter["kind"] == "enum" and (enum := definition.dialect.enums.get(parameter["of"])):
            spellings = held if isinstance(held, tuple) else (held,)
            cases = [case for spelling in spellings if isinstance(spelling, str) for case in enum.split(spelling)]
            yield EnumUse(definition.full_name, enum, cases)
