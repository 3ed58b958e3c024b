"""The numbers and byte strings that bytecode is made of, and the limit on what a file may stand for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Self, TypeVar

from mlir_lens.syntax.limits import MAX_TEXT

_Item = TypeVar("_Item")

_PADDING = 0xCB
_FREE_CHARACTERS = 4_000_000
_CHARACTERS_PER_BYTE = 200
"""The generic form of a real program has about twenty."""


class BytecodeError(Exception):
    """Its message is for the user."""


class Damaged(BytecodeError):
    def __init__(self, problem: str) -> None:
        super().__init__(f"this bytecode is cut short or corrupt: {problem}")


class UnknownEncoding(BytecodeError):
    """Of a part that may be sound, and that the definitions of another release may fit."""


class Budget:
    """A few bytes can name a long string many times, or an array that doubles at each level."""

    def __init__(self, file_size: int) -> None:
        self.limit = self._left = min(_FREE_CHARACTERS + _CHARACTERS_PER_BYTE * file_size, MAX_TEXT)

    def spend(self, characters: int) -> None:
        self._left -= characters
        self.allow(self.limit - self._left)

    def allow(self, characters: int) -> None:
        if characters > self.limit:
            raise BytecodeError(f"this bytecode stands for more than {self.limit:,} characters, and is not read")


class Stream:
    """A part of a file. Its offsets count from the start of the file, as alignments do."""

    def __init__(self, content: bytes, start: int, end: int) -> None:
        self.content, self.pos, self.end = content, start, end

    @property
    def left(self) -> int:
        return self.end - self.pos

    def damaged(self, problem: str) -> Damaged:
        return Damaged(f"{problem}, at byte {self.pos}")

    def again(self) -> Stream:
        return Stream(self.content, self.pos, self.end)

    def part(self, size: int) -> Stream:
        if size > self.left:
            raise self.damaged(f"a part of {size:,} bytes has room for only {self.left:,}")
        self.pos += size
        return Stream(self.content, self.pos - size, self.pos)

    def take(self, size: int) -> bytes:
        return self.content[self.part(size).pos : self.pos]

    def byte(self) -> int:
        if self.pos >= self.end:
            raise self.damaged("a part ends too soon")
        self.pos += 1
        return self.content[self.pos - 1]

    def number(self) -> int:
        """The trailing zeros of its first byte count the bytes that follow."""
        first = self.byte()
        if first & 1:
            return first >> 1
        if not first:
            return int.from_bytes(self.take(8), "little")
        size = (first & -first).bit_length()
        return (int.from_bytes(self.take(size - 1), "little") << 8 | first) >> size

    def flagged(self) -> tuple[int, bool]:
        number = self.number()
        return number >> 1, bool(number & 1)

    def signed(self) -> int:
        number = self.number()
        return (number >> 1) ^ -(number & 1)

    def count(self, number: int | None = None) -> int:
        """Of items that follow, each of at least a byte. `number` is the count, where it has been read already."""
        number = self.number() if number is None else number
        if number > self.left:
            raise self.damaged(f"{number:,} items have room for only {self.left:,} bytes")
        return number

    def many(self, read: Callable[[], _Item], count: int | None = None) -> tuple[_Item, ...]:
        return tuple([read() for _ in range(self.count(count))])

    def choose(self, items: list[_Item], what: str, index: int | None = None) -> _Item:
        index = self.number() if index is None else index
        if index >= len(items):
            raise self.damaged(f"there is no {what} {index:,}")
        return items[index]

    def align(self, alignment: int) -> Self:
        if alignment.bit_count() != 1 or alignment >= 2**32:
            raise self.damaged(f"{alignment:,} is no alignment")
        if self.take(-self.pos % alignment).strip(bytes([_PADDING])):
            raise self.damaged("the padding holds data")
        return self

    def section(self) -> tuple[int, Stream]:
        """With its id."""
        is_aligned, identity = divmod(self.byte(), 128)
        size = self.number()
        return identity, (self.align(self.number()) if is_aligned else self).part(size)

    def finish(self) -> None:
        if self.left:
            raise self.damaged("a part has bytes left over")
