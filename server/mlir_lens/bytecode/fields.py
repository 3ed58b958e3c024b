"""What the encoding of a type, an attribute or an op's properties is read with."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from typing import Protocol, TypeVar

from mlir_lens import ir
from mlir_lens.bytecode.stream import Budget, Stream
from mlir_lens.bytecode.tables import Tables
from mlir_lens.ir import Attribute, Interned, Show, Type
from mlir_lens.ir.interning import interned
from mlir_lens.syntax.context import Context

_Part = TypeVar("_Part", bound=Interned)

Piece = str | Interned


@interned
class Spelled(Attribute):
    """An attribute that is held only as the pieces of its text."""

    pieces: tuple[Piece, ...]
    gets_alias: bool = False
    """Whether it is printed once, however often it is used."""

    def render(self, show: Show) -> str:
        return _joined(self.pieces, show)


@interned
class SpelledType(Type):
    pieces: tuple[Piece, ...]

    def render(self, show: Show) -> str:
        return _joined(self.pieces, show)


def _joined(pieces: Iterable[Piece], show: Show) -> str:
    return "".join([piece if isinstance(piece, str) else show(piece) for piece in pieces])


def with_commas(items: Iterable[Piece]) -> tuple[Piece, ...]:
    return tuple([piece for item in items for piece in (", ", item)][1:])


class Source(Protocol):
    tables: Tables
    context: Context
    budget: Budget

    def attribute(self, user: Stream, index: int | None = None) -> Attribute: ...

    def type(self, user: Stream, index: int | None = None) -> Type: ...

    def new_identity(self) -> int: ...


class Fields(Stream):
    def __init__(self, data: Stream, source: Source) -> None:
        super().__init__(data.content, data.pos, data.end)
        self.source = source

    def string(self) -> str:
        return self._copied(self.choose(self.source.tables.strings, "string"))

    def name(self) -> str:
        """The text of a string attribute."""
        return self._copied(self.expecting(ir.StringAttr, self.attribute()).value)

    def _copied(self, text: str) -> str:
        self.source.budget.spend(len(text))
        return text

    def blob(self) -> bytes:
        return self.take(self.number())

    def boolean(self) -> bool:
        return bool(self.byte())

    def sizes(self) -> tuple[int, ...]:
        return self.many(self.signed)

    def bits(self, width: int) -> int:
        """Of an integer or a float."""
        if width <= 8:
            return self.byte() % (1 << width)
        if width <= 64:
            return self.signed() % (1 << width)
        words = self.many(lambda: (self.signed() % 2**64).to_bytes(8, "little"))
        if (bits := int.from_bytes(b"".join(words), "little")).bit_length() > width:
            raise self.damaged("a number is too wide for its type")
        return bits

    def type(self) -> Type:
        return self.source.type(self)

    def attribute(self) -> Attribute:
        return self.source.attribute(self)

    def optional_attribute(self) -> Attribute | None:
        index, is_present = self.flagged()
        return self.source.attribute(self, index) if is_present else None

    def expecting(self, expected: builtins.type[_Part], part: Interned) -> _Part:
        if not isinstance(part, expected):
            raise self.damaged("a type or an attribute is of the wrong kind")
        return part
