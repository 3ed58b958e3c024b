"""Attributes that hold the elements of a shaped type."""

import re
from collections.abc import Sequence
from typing import Any

from mlir_lens.ir.attributes import quote, spell_name, spell_scalar
from mlir_lens.ir.interning import Attribute, Show, Type, interned
from mlir_lens.ir.types import I64, ComplexType, FloatType, IntegerType, ShapedType

_NUMBER = re.compile(r"[^\s,\[\]]+")


@interned
class ElementsAttr(Attribute):
    type: ShapedType


@interned
class DenseElementsAttr(ElementsAttr):
    """Elements are integers, the bits of floats, pairs of those for complex numbers, or strings."""

    data: tuple[Any, ...] | str
    """The elements, only one for a splat; or the text of a large or hexadecimal literal, decoded on demand."""

    def __post_init__(self) -> None:
        if isinstance(self.data, tuple) and len(set(self.data)) == 1:
            object.__setattr__(self, "data", self.data[:1])

    @property
    def stored(self) -> tuple[Any, ...]:
        """Every element, or the one element of a splat."""
        if isinstance(self.data, tuple):
            return self.data
        element = self.type.element
        if self.data.startswith('"'):
            return _unpack(bytes.fromhex(self.data[3:-1]), self.type)
        if isinstance(element, FloatType):
            return tuple(element.format.encode(float(text)) for text in _NUMBER.findall(self.data))
        return tuple(_as_integer(int(text), element) for text in _NUMBER.findall(self.data))

    @property
    def is_splat(self) -> bool:
        return len(self.stored) == 1

    @property
    def values(self) -> tuple[Any, ...]:
        stored = self.stored
        return stored * self.type.element_count if len(stored) == 1 else stored

    def spell_literal(self) -> str:
        if isinstance(self.data, str):
            return self.data
        texts = [_spell_element(value, self.type.element) for value in self.data]
        return _nest(texts, self.type.shape) if len(texts) > 1 else "".join(texts)

    def render(self, show: Show) -> str:
        return f"dense<{self.spell_literal()}> : {show(self.type)}"


@interned
class SparseElementsAttr(ElementsAttr):
    indices: DenseElementsAttr
    values: DenseElementsAttr

    def render(self, show: Show) -> str:
        # A splat of indices would read back as one index, so they are always spelled in full.
        indices = _nest([str(index) for index in self.indices.values], self.indices.type.shape)
        body = f"{indices}, {self.values.spell_literal()}" if self.indices.type.shape[0] else ""
        return f"sparse<{body}> : {show(self.type)}"


@interned
class DenseResourceAttr(ElementsAttr):
    handle: str

    def render(self, show: Show) -> str:
        return f"dense_resource<{spell_name(self.handle)}> : {show(self.type)}"


def storage_bytes(element: Type) -> int:
    if isinstance(element, ComplexType):
        return 2 * storage_bytes(element.element)
    return (element.width + 7) // 8 if isinstance(element, IntegerType | FloatType) else 8


def _as_integer(value: int, element: Type) -> int:
    if isinstance(element, FloatType):
        return value
    return (element if isinstance(element, IntegerType) else I64).wrap(value)


def _unpack(raw: bytes, type: ShapedType) -> tuple[Any, ...]:
    element = type.element
    if isinstance(element, IntegerType) and element.width == 1:
        if raw in (b"\x00", b"\xff"):
            return (raw[0] & 1,)
        return tuple(raw[at // 8] >> at % 8 & 1 for at in range(type.element_count))
    part = element.element if isinstance(element, ComplexType) else element
    size = storage_bytes(part)
    parts = [_as_integer(int.from_bytes(raw[at : at + size], "little"), part) for at in range(0, len(raw), size)]
    return tuple(parts if part is element else zip(parts[::2], parts[1::2], strict=True))


def _spell_element(value: Any, element: Type) -> str:
    if isinstance(element, ComplexType):
        return f"({spell_scalar(value[0], element.element)},{spell_scalar(value[1], element.element)})"
    return quote(value) if isinstance(value, str) else spell_scalar(value, element)


def _nest(texts: list[str], shape: Sequence[int]) -> str:
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[at : at + size])}]" for at in range(0, len(texts), size or 1)]
    return "".join(texts)
