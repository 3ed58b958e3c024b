"""What is known about a value while a block runs. None stands for nothing at all."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import NUMBERS, plus, product, times
from mlir_lens.analysis.accesses.threads import Number, Threads, replaced
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.ir.layout import strides_and_offset

if TYPE_CHECKING:
    from mlir_lens.analysis.accesses.events import Touch

MOST_ELEMENTS = 256
"""A longer vector is not followed element by element."""


@dataclass(eq=False, slots=True)
class Buffer:
    """An allocation, whichever views lead into it. It is compared by identity."""

    origin: Value | Operation
    """The argument or result that first stands for it, or the op that defines it as a global."""
    space: MemorySpace
    size: int | None = None
    """In bytes."""
    parameter: Value | None = None
    """That of the kernel for which a launch passes all of it."""

    @property
    def name(self) -> str:
        if self.parameter:
            return self.parameter.name
        return self.origin.name if isinstance(self.origin, Value) else f"@{self.origin.symbol_name}"


class View(NamedTuple):
    """A memref, or a pointer, which has only a start."""

    buffer: Buffer
    start: Number | None = 0
    """In bytes. The offset and the strides count elements from there."""
    offset: Number | None = 0
    sizes: Sequence[Number | None] = ()
    strides: Sequence[Number | None] = ()

    def moved(self, distance: Number | None) -> View:
        return View(self.buffer, plus(self.start, distance))


@dataclass(eq=False, slots=True)
class Elements:
    """Of a vector, row by row."""

    items: Sequence[Known]


@dataclass(eq=False, slots=True)
class Fields:
    """Those of a struct or array that have been set, by their position."""

    items: Mapping[tuple[int, ...], Known]


@dataclass(eq=False, slots=True)
class Given:
    """Data that is the same for all threads: a float constant, or an argument."""

    label: Hashable


@dataclass(eq=False, slots=True)
class Loaded:
    touches: Sequence[Touch]


@dataclass(eq=False, slots=True)
class Computed:
    """Data that is not worked out. How it came about tells whether two threads store the same."""

    result: Value
    operands: Sequence[Known]


@dataclass(eq=False, slots=True)
class Chosen:
    """Data that came to different threads by different ways."""

    parts: Sequence[tuple[Threads, Known]]


Known: TypeAlias = "Number | View | Elements | Fields | Given | Loaded | Computed | Chosen | None"


def as_number(value: Known) -> Number | None:
    return value if isinstance(value, NUMBERS) else None


def packed_strides(sizes: Sequence[Number | None]) -> list[Number | None]:
    return [product(sizes[at + 1 :]) for at in range(len(sizes))]


def whole(buffer: Buffer, type: MemRefType, sizes: Sequence[Number | None], start: Number | None = 0) -> View | None:
    """A stride that the type leaves open is taken to leave no gap, and such an offset to be 0."""
    if (layout := strides_and_offset(type)) is None:
        return None
    strides: list[Number | None] = []
    following: Number | None = 1
    for size, stated in zip(reversed(sizes), reversed(layout[0]), strict=True):
        strides.insert(0, following if stated == ir.DYNAMIC else stated)
        following = times(strides[0], size)
    return View(buffer, start, 0 if layout[1] == ir.DYNAMIC else layout[1], tuple(sizes), tuple(strides))


def merged(parts: Sequence[tuple[Threads, Known]], count: int) -> Known:
    """The value that each thread brings. A thread may be in several parts, where its way depends on data."""
    first = parts[0][1]
    if all(value is first or (isinstance(value, NUMBERS) and value == first) for _, value in parts):
        return first
    if isinstance(first, View):
        views = [(threads, value) for threads, value in parts if isinstance(value, View)]
        if len(views) < len(parts) or any((each.buffer, *each[3:]) != (first.buffer, *first[3:]) for _, each in views):
            return None
        start = merged([(threads, view.start) for threads, view in views], count)
        offset = merged([(threads, view.offset) for threads, view in views], count)
        return first._replace(start=as_number(start), offset=as_number(offset))
    seen, number = 0, as_number(first)
    for threads, value in parts:
        if seen & threads:
            return None
        if seen and number is not None:
            number = replaced(number, threads, value, count) if isinstance(value, NUMBERS) else None
        seen |= threads
    return Chosen(parts) if number is None else number
