"""The layouts in workgroup memory. A swizzle moves each row's elements, so that a column lies in many banks."""

from dataclasses import dataclass
from typing import Self

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts.encoding import Shared, over_cluster
from mlir_lens.plugins.triton.layouts.parameters import CLUSTER, MAX_RANK, Mistake, Parameters, is_power_of_two
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile, last_to_first, replaced
from mlir_lens.plugins.triton.notation import GAPS

_BOX_LIMIT = 256
"""The most elements along one axis that NVIDIA's copy engine moves at once."""


def _shift_last_step(tile: Tile, axis: int, shift: int) -> None:
    steps = tile.bases["offset"]
    steps[-1] = replaced(steps[-1], axis, shift)


@dataclass(frozen=True)
class Swizzled(Shared):
    vector: int
    rows_per_phase: int
    phases: int
    order: Index
    cluster: Bases

    @classmethod
    def read(cls, given: Parameters) -> Self:
        keys = ("vec", "perPhase", "maxPhase")
        given.allow(*keys, "order", *CLUSTER)
        vector, rows_per_phase, phases = map(given.power_of_two, keys)
        order = given.order()
        return cls(vector, rows_per_phase, phases, order, given.cluster(len(order)))

    @property
    def rank(self) -> int:
        return len(self.order)

    def over(self, shape: Index) -> Tile:
        return over_cluster(shape, self.cluster, self._in_workgroup)

    def _phase(self, row: int) -> int:
        return row // self.rows_per_phase % self.phases

    def _in_workgroup(self, part: Index) -> Tile:
        tile, columns = Tile(self.rank, is_in_memory=True), self.order[0]
        tile.grow(columns, part[columns])
        for rows in self.order[1:2]:
            while (row := tile.shape[rows]) < part[rows]:
                tile.spread("offset", rows, 2)
                _shift_last_step(tile, columns, self.vector * self._phase(row) % part[columns])
        tile.cover(part, self.order)
        return tile


class Rotating(Swizzled):
    @classmethod
    def read(cls, given: Parameters) -> Self:
        try:
            return super().read(given)
        except Mistake as mistake:
            raise Refusal(mistake.reason) from None  # Triton does not verify this attribute

    def over(self, shape: Index) -> Tile:
        if any(map(any, self.cluster)):
            raise Refusal("we do not know how a cluster splits #ttg.amd_rotating_shared")
        return super().over(shape)

    def _phase(self, row: int) -> int:
        return super()._phase(row) ^ super()._phase(row // self.phases)


@dataclass(frozen=True)
class MmaShared(Shared):
    swizzle_bytes: int
    is_transposed: bool
    element_bits: int
    is_padded: bool
    axes: int
    cluster: Bases

    @staticmethod
    def read(given: Parameters) -> "MmaShared":
        given.allow("swizzlingByteWidth", "transposed", "elementBitWidth", "fp4Padded", "rank", *CLUSTER)
        swizzle = given.number("swizzlingByteWidth", among=(0, 32, 64, 128))
        bits, is_padded = given.number("elementBitWidth", among=(8, 16, 32, 64)), given.flag("fp4Padded", False)
        steps = given.bases("CGALayout", ())
        implied_rank = len(steps[0]) if steps else len(given.numbers("CTAOrder", (1, 0)))
        rank = given.number("rank", implied_rank, among=tuple(range(1, MAX_RANK + 1)))
        if is_padded and (swizzle, bits) != (128, 8):
            raise given.unknown("fp4Padded")
        return MmaShared(swizzle, given.flag("transposed", False), bits, is_padded, rank, given.cluster(rank))

    @property
    def rank(self) -> int:
        return self.axes

    def over(self, shape: Index) -> Tile:
        if self.is_transposed and self.rank != 2:
            raise Refusal("we know a transposed #ttg.nvmma_shared only for rank 2")
        return over_cluster(shape, self.cluster, self._in_workgroup)

    def _in_workgroup(self, part: Index) -> Tile:
        """Boxes, each of which the copy engine fills row by row."""
        columns, *rows = order = (0, 1) if self.is_transposed else last_to_first(self.rank)
        box = [min(size, _BOX_LIMIT) for size in part]
        tile = Tile(self.rank, is_in_memory=True)
        if self.swizzle_bytes:
            self._swizzle(tile, box, columns, rows)
            tile.cover(box, rows)
            tile.cover(part, range(self.rank))
        else:
            tile.cover(box, order)
            tile.cover(part, last_to_first(self.rank))
        return tile

    def _swizzle(self, tile: Tile, box: list[int], columns: int, rows: list[int]) -> None:
        """Eight rows, which trade their pieces of 16 bytes."""
        piece = 128 // self.element_bits // (2 if self.is_padded else 1)
        tile.grow(columns, piece)
        tile.repeat("offset", 2 if self.is_padded else 1)
        tile.spread("offset", columns, self.swizzle_bytes // 16)
        if tile.shape[columns] > box[columns]:
            raise Refusal(f"a row must have at least {tile.shape[columns]} elements for this swizzle")
        for row in (1, 2, 4):
            axis = next((axis for axis in rows if tile.shape[axis] < box[axis]), None)
            if axis is None:
                raise Refusal("a swizzled #ttg.nvmma_shared needs at least 8 rows")
            tile.spread("offset", axis, 2)
            _shift_last_step(tile, columns, piece * (row * self.swizzle_bytes // 128))


@dataclass(frozen=True)
class SharedLinear(Shared):
    offset: Bases
    block: Bases
    alignment: int

    @staticmethod
    def read(given: Parameters) -> "SharedLinear":
        given.allow("offset", "block", "alignment")
        return SharedLinear.with_bases(given, given.power_of_two("alignment"))

    @staticmethod
    def with_bases(given: Parameters, alignment: int) -> "SharedLinear":
        linear = SharedLinear(given.bases("offset"), given.bases("block", ()), alignment)
        if len({len(basis) for basis in linear.offset + linear.block}) != 1 or not linear._tile().holds_every_element():
            raise given.unknown("offset")
        return linear

    @property
    def rank(self) -> int:
        return len((self.offset or self.block)[0])

    def _tile(self) -> Tile:
        return Tile.spanning(self.rank, offset=self.offset, block=self.block)

    def over(self, shape: Index) -> Tile:
        tile = self._tile()
        if tuple(tile.shape) != shape:
            raise Refusal(f"the layout is for the shape {'x'.join(map(str, tile.shape))}")
        return tile


@dataclass(frozen=True)
class Padded(Shared):
    """Its offsets are counted without the gaps, which no linear layout can express."""

    gaps: Bases
    """Each is a number of elements, and how many places stay free after so many."""
    elements: SharedLinear

    @staticmethod
    def read(given: Parameters) -> "Padded":
        given.allow(GAPS, *(("offset", "block") if "offset" in given else ("order", "shape")))
        if "offset" in given:
            return Padded(given.bases(GAPS), SharedLinear.with_bases(given, 1))
        order, shape = given.numbers("order"), given.numbers("shape")
        if sorted(order) != list(range(len(shape))) or not all(map(is_power_of_two, shape)) or max(shape) == 1:
            raise given.unknown("order or shape")
        tile = Tile(len(shape), is_in_memory=True)
        tile.cover(shape, order)
        return Padded(given.bases(GAPS), SharedLinear(tuple(tile.bases["offset"]), (), 1))

    @property
    def rank(self) -> int:
        return self.elements.rank

    def over(self, shape: Index) -> Tile:
        return self.elements.over(shape)
