"""Inverts a layout: from an element to the places that hold it.

A place is one number, with the register or the offset in its lowest bits, then the lane, the warp and the block.
An element is one number too, with the last axis in its lowest bits. The layout is linear in these bits, under xor.
"""

from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens.ide.layouts.layout import Bases, Index, Layout


def bits_for(size: int) -> int:
    return (size - 1).bit_length()


def span(vectors: Iterable[int]) -> list[int]:
    """All that they give under xor, in ascending order."""
    reached = {0}
    for vector in vectors:
        reached |= {each ^ vector for each in reached}
    return sorted(reached)


class Field(NamedTuple):
    name: str
    bases: Bases
    shift: int

    @property
    def size(self) -> int:
        return 1 << len(self.bases)

    @property
    def end(self) -> int:
        return self.shift + len(self.bases)

    def of(self, place: int) -> int:
        return (place >> self.shift) % self.size


class Owners:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.fields: dict[str, Field] = {}
        self.copies: list[int] = []
        """Two places hold the same element if they differ by an xor of some of these."""
        self._pivots: dict[int, tuple[int, int]] = {}
        """An element and a place that holds it, by the element's length in bits."""
        shift = 0
        for name in ("register", "lane", "warp", "block") if layout.offset is None else ("offset", "block"):
            self.fields[name] = Field(name, getattr(layout, name), shift)
            for basis in self.fields[name].bases:
                place, rest = self._solve(basis)
                if rest:
                    self._pivots[rest.bit_length()] = rest, place ^ (1 << shift)
                else:
                    self.copies.append(place ^ (1 << shift))
                shift += 1

    def _solve(self, index: Index) -> tuple[int, int]:
        place = rest = 0
        for each, size in zip(index, self.layout.shape, strict=True):
            rest = rest << bits_for(size) | each
        while pivot := self._pivots.get(rest.bit_length()):
            rest, place = rest ^ pivot[0], place ^ pivot[1]
        return place, rest

    def first(self, index: Index) -> int | None:
        """The lowest place that holds the element, if any does."""
        place, rest = self._solve(index)
        return None if rest else place

    def copies_within(self, field: Field) -> list[int]:
        """Those that change nothing above it."""
        return [copy for copy in self.copies if not copy >> field.end]
