"""The builtin attributes, and the carriers of dialects' attributes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeGuard

from mlir_lens.ir.interning import Attribute, AttrOrTypeDef, Parameterized, Show, Type, interned
from mlir_lens.ir.types import F64, I1, I32, I64, NONE, FloatType, IntegerType, spell_size

BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")
_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')


def quote(text: str) -> str:
    """A string literal. Bytes that are not UTF-8 are held as lone surrogates."""

    def escape(found: re.Match[str]) -> str:
        if found[0] == "\\":
            return "\\\\"
        return "".join(f"\\{byte:02X}" for byte in found[0].encode("utf-8", "surrogateescape"))

    return f'"{_NEEDS_ESCAPE.sub(escape, text)}"'


def spell_name(name: str) -> str:
    return name if BARE_NAME.fullmatch(name) else quote(name)


def spell_scalar(value: int, type: Type) -> str:
    """An integer, or the bits of a float."""
    if isinstance(type, FloatType):
        return type.format.spell(value)
    return ("true" if value else "false") if type is I1 else str(value)


@interned
class IntegerAttr(Attribute):
    value: int
    type: Type = I64

    def __post_init__(self) -> None:
        storage = self.type if isinstance(self.type, IntegerType) else I64
        object.__setattr__(self, "value", storage.wrap(int(self.value)))

    @property
    def is_implied_in_memref(self) -> bool:
        return self.value == 0

    def render(self, show: Show) -> str:
        return spell_scalar(self.value, I1) if self.type is I1 else f"{self.value} : {show(self.type)}"


@interned
class FloatAttr(Attribute):
    bits: int
    type: FloatType

    @staticmethod
    def of(value: float, type: FloatType = F64) -> "FloatAttr":
        return FloatAttr(type.format.encode(value), type)

    @property
    def value(self) -> float:
        return self.type.format.decode(self.bits)

    def render(self, show: Show) -> str:
        return f"{self.type.format.spell(self.bits)} : {self.type}"


@interned
class StringAttr(Attribute):
    value: str
    type: Type = NONE

    def render(self, show: Show) -> str:
        return quote(self.value) + spell_type_suffix(self.type, show)


@interned
class UnitAttr(Attribute):
    def render(self, show: Show) -> str:
        return "unit"


@interned
class TypeAttr(Attribute):
    value: Type

    def render(self, show: Show) -> str:
        return show(self.value)


@interned
class ArrayAttr(Attribute):
    items: tuple[Attribute, ...]

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.items)

    def render(self, show: Show) -> str:
        return f"[{', '.join(spell_without_default_type(item, show) for item in self.items)}]"


@interned
class DictionaryAttr(Attribute):
    entries: tuple[tuple[str, Attribute], ...]

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> "DictionaryAttr":
        return DictionaryAttr(tuple(sorted(entries.items())))

    def get(self, name: str) -> Attribute | None:
        return next((value for key, value in self.entries if key == name), None)

    def render(self, show: Show) -> str:
        return spell_dictionary(self.entries, show)


@interned
class SymbolRefAttr(Attribute):
    path: tuple[str, ...]

    def render(self, show: Show) -> str:
        return "::".join(f"@{spell_name(name)}" for name in self.path)


@interned
class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`. Floats are held as their bits."""

    element: Type
    values: tuple[int, ...]

    def render(self, show: Show) -> str:
        values = ", ".join(spell_scalar(value, self.element) for value in self.values)
        return f"array<{self.element}: {values}>" if values else f"array<{self.element}>"


@interned
class StridedLayoutAttr(Attribute):
    strides: tuple[int, ...]
    offset: int = 0

    def render(self, show: Show) -> str:
        offset = f", offset: {spell_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(spell_size, self.strides))}]{offset}>"


@interned
class DistinctAttr(Attribute):
    identity: int
    value: Attribute

    def render(self, show: Show) -> str:
        return f"distinct[{self.identity}]<{'' if self.value is UNIT else show(self.value)}>"


@interned
class DialectAttr(Attribute, Parameterized):
    definition: AttrOrTypeDef
    parameters: tuple[Any, ...]

    def render(self, show: Show) -> str:
        return "#" + self.definition.render(self.parameters, show)


@interned
class OpaqueAttr(Attribute):
    """An attribute whose syntax we do not know, as written but for aliases, which are expanded."""

    text: str
    type: Type = NONE

    def render(self, show: Show) -> str:
        return self.text + spell_type_suffix(self.type, show)


UNIT = UnitAttr()
TRUE, FALSE = IntegerAttr(1, I1), IntegerAttr(0, I1)


def i32_array(values: Iterable[int]) -> DenseArrayAttr:
    return DenseArrayAttr(I32, tuple(values))


def i64_array(values: Iterable[int]) -> DenseArrayAttr:
    return DenseArrayAttr(I64, tuple(values))


def symbol(*path: str) -> SymbolRefAttr:
    return SymbolRefAttr(path)


def is_dialect_attr(attribute: object, name: str) -> TypeGuard[DialectAttr]:
    return isinstance(attribute, DialectAttr) and attribute.definition.name == name


def type_of(attribute: Attribute) -> Type | None:
    """The type of a typed attribute."""
    if isinstance(attribute, DialectAttr):
        return attribute["type"] if "TypedAttr" in attribute.definition.classes else None
    found: Type | None = getattr(attribute, "type", None)
    return found


def spell_type_suffix(type: Type, show: Show) -> str:
    return "" if type is NONE else f" : {show(type)}"


def spell_without_default_type(attribute: Attribute, show: Show) -> str:
    text = show(attribute)
    if isinstance(attribute, IntegerAttr) and attribute.type is I64:
        return text.removesuffix(" : i64")
    if isinstance(attribute, FloatAttr) and not text.startswith("0x"):
        return text.removesuffix(" : f64")
    return text


def spell_dictionary(entries: Iterable[tuple[str, Attribute]], show: Show) -> str:
    spelled = (spell_name(key) + ("" if value is UNIT else f" = {show(value)}") for key, value in entries)
    return f"{{{', '.join(spelled)}}}"
