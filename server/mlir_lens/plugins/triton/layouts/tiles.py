"""Builds a linear layout, one factor after another."""

from collections.abc import Iterable, Sequence
from typing import Literal

from mlir_lens.api import Layout

Index = tuple[int, ...]
Bases = tuple[Index, ...]
Place = Literal["register", "lane", "warp", "block", "offset"]
PLACES: tuple[Place, ...] = ("register", "lane", "warp", "block", "offset")


def last_to_first(rank: int) -> Index:
    return tuple(reversed(range(rank)))


def rank_of(vectors: Iterable[int]) -> int:
    """How many are independent, where adding is xor."""
    pivots: list[int] = []
    for vector in vectors:
        for pivot in pivots:
            vector = min(vector, vector ^ pivot)
        if vector:
            pivots.append(vector)
    return len(pivots)


def flattened(bases: Iterable[Index], shape: Sequence[int]) -> list[int]:
    """Each index as an element's number, row by row."""
    numbers = []
    for basis in bases:
        number = 0
        for step, size in zip(basis, shape, strict=True):
            number = number * size + step
        numbers.append(number)
    return numbers


class Tile:
    def __init__(self, rank: int, *, is_in_memory: bool = False) -> None:
        self.shape = [1] * rank
        self.bases: dict[Place, list[Index]] = {place: [] for place in PLACES}
        self.is_in_memory = is_in_memory

    @staticmethod
    def spanning(rank: int, **bases: Bases) -> "Tile":
        """The smallest tile that holds these."""
        tile = Tile(rank, is_in_memory="offset" in bases)
        tile.bases = {place: list(bases.get(place, ())) for place in PLACES}
        steps = tile.steps()
        tile.shape = [1 << max((step[axis] for step in steps), default=0).bit_length() for axis in range(rank)]
        return tile

    def steps(self) -> list[Index]:
        """The bases that lead to another element."""
        return [basis for bases in self.bases.values() for basis in bases if any(basis)]

    def _bits(self) -> int:
        return sum(size.bit_length() - 1 for size in self.shape)

    def holds_every_element(self) -> bool:
        return rank_of(flattened(self.steps(), self.shape)) == self._bits()

    def is_plain(self) -> bool:
        """Whether each bit of an element's index comes from one bit of its place."""
        steps = flattened(self.steps(), self.shape)
        return sorted(steps) == [1 << bit for bit in range(self._bits())]

    def spread(self, place: Place, axis: int, count: int) -> None:
        """Lays `count` tiles side by side along the axis. New bits of the place choose among them."""
        for _ in range(count.bit_length() - 1):
            self.bases[place].append(tuple(size if other == axis else 0 for other, size in enumerate(self.shape)))
            self.shape[axis] *= 2

    def repeat(self, place: Place, count: int) -> None:
        """Gives `count` times as many places the same elements."""
        self.bases[place] += [(0,) * len(self.shape)] * (count.bit_length() - 1)

    def spread_all(self, place: Place, counts: Index, order: Index, repeated_axis: int | None = None) -> None:
        for axis in order:
            if axis == repeated_axis:
                self.repeat(place, counts[axis])
            else:
                self.spread(place, axis, counts[axis])

    def grow(self, axis: int, size: int) -> None:
        self.spread("offset" if self.is_in_memory else "register", axis, max(1, size // self.shape[axis]))

    def cover(self, shape: Sequence[int], order: Iterable[int]) -> None:
        for axis in order:
            self.grow(axis, shape[axis])

    def arrange(self, outer: "Tile") -> None:
        """Puts a copy of this tile in place of each element of the outer one."""
        for place, bases in outer.bases.items():
            self.bases[place] += [tuple(a * b for a, b in zip(basis, self.shape, strict=True)) for basis in bases]
        self.shape = [a * b for a, b in zip(self.shape, outer.shape, strict=True)]

    def cut(self, shape: Sequence[int]) -> None:
        """The places beyond that shape repeat what is within it."""
        self.shape = [min(sizes) for sizes in zip(self.shape, shape, strict=True)]
        for bases in self.bases.values():
            bases[:] = [tuple(a if a < b else 0 for a, b in zip(basis, shape, strict=True)) for basis in bases]

    def drop(self, axis: int) -> None:
        del self.shape[axis]
        for bases in self.bases.values():
            bases[:] = [basis[:axis] + basis[axis + 1 :] for basis in bases]

    def without_repeated_registers(self) -> "Tile":
        self.bases["register"] = list(filter(any, self.bases["register"]))
        return self

    def as_layout(self) -> Layout:
        register, lane, warp, block, offset = (tuple(self.bases[place]) for place in PLACES)
        return Layout(tuple(self.shape), register, lane, warp, block, offset if self.is_in_memory else None)


def replaced(index: Index, axis: int, entry: int) -> Index:
    return (*index[:axis], entry, *index[axis + 1 :])


def without_steps_along(axis: int, bases: Bases) -> Bases:
    return tuple(replaced(basis, axis, 0) for basis in bases)
