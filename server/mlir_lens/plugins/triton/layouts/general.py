"""The layouts in registers that belong to no one vendor."""

import operator
from dataclasses import dataclass

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts.encoding import Accumulator, Distributed, operand_axes
from mlir_lens.plugins.triton.layouts.parameters import CLUSTER, PLAIN_BASES, Mistake, Parameters, is_power_of_two
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile, last_to_first, replaced


@dataclass(frozen=True)
class Blocked(Accumulator):
    registers: Index
    lanes: Index
    warps: Index
    order: Index
    cluster: Bases

    @staticmethod
    def read(given: Parameters) -> "Blocked":
        keys = ("sizePerThread", "threadsPerWarp", "warpsPerCTA")
        given.allow(*keys, "order", *CLUSTER)
        registers, lanes, warps = counts = [given.sizes(key, needs_use=False) for key in keys]
        rank = len(given.numbers("order"))
        for key, sizes in zip(keys, counts, strict=True):
            if len(sizes) != rank:
                raise Mistake(f"{key} has rank {len(sizes)}, but order has rank {rank}")
        return Blocked(registers, lanes, warps, given.order(), given.cluster(rank))

    @property
    def rank(self) -> int:
        return len(self.order)

    def over(self, shape: Index) -> Tile:
        return super().over(shape).without_repeated_registers()

    def in_workgroup(self, part: Index) -> Tile:
        return self._covering(part, self.registers, None)

    def check_operand(self, index: int, width: int) -> None:
        if width:
            raise Mistake("an operand of a blocked parent has no kWidth")

    def operand_in_workgroup(self, part: Index, index: int, width: int) -> Tile:
        """Without matrix instructions, each thread needs all of K."""
        k, _ = operand_axes(self.rank, index)
        return self._covering(part, replaced(self.registers, k, part[k]), k)

    def _covering(self, part: Index, registers: Index, repeated_axis: int | None) -> Tile:
        tile = Tile(self.rank)
        tile.spread_all("register", registers, self.order)
        tile.spread_all("lane", self.lanes, self.order, repeated_axis)
        tile.spread_all("warp", self.warps, self.order, repeated_axis)
        tile.cover(part, self.order)
        return tile


@dataclass(frozen=True)
class Slice(Distributed):
    axis: int
    parent: Distributed

    @staticmethod
    def read(given: Parameters) -> "Slice":
        given.allow("dim", "parent")
        axis, parent = given.number("dim"), given.parent()
        if parent.rank < 2:
            raise Mistake("the parent of a slice must have at least rank 2")
        if axis >= parent.rank:
            raise Mistake(f"dim is {axis}, but the parent's last axis is {parent.rank - 1}")
        return Slice(axis, parent)

    @property
    def rank(self) -> int:
        return self.parent.rank - 1

    def over(self, shape: Index) -> Tile:
        tile = self.parent.over((*shape[: self.axis], 1, *shape[self.axis :]))
        tile.drop(self.axis)
        return tile.without_repeated_registers()

    def tile(self) -> Tile:
        tile = self.parent.tile()
        tile.drop(self.axis)
        return tile


@dataclass(frozen=True)
class DotOperand(Distributed):
    index: int
    parent: Accumulator
    width: int

    @staticmethod
    def read(given: Parameters) -> "DotOperand":
        given.allow("opIdx", "parent", "kWidth")
        index, width, parent = given.number("opIdx"), given.number("kWidth", 0), given.parent()
        if index > 1:
            raise Mistake(f"opIdx must be 0 or 1, but is {index}")
        if isinstance(parent, Slice | DotOperand):
            raise Mistake("the parent of #ttg.dot_op must be the layout of a product's result")
        if not isinstance(parent, Accumulator) or parent.rank < 2:
            raise given.unknown("parent")
        parent.check_operand(index, width)
        if width and not is_power_of_two(width):
            raise Mistake(f"kWidth must be a power of two, but is {width}", needs_use=True)
        return DotOperand(index, parent, width)

    @property
    def rank(self) -> int:
        return self.parent.rank

    def over(self, shape: Index) -> Tile:
        return self.parent.operand_over(shape, self.index, self.width)

    def tile(self) -> Tile:
        return self.parent.operand_in_workgroup((1,) * self.rank, self.index, self.width)


@dataclass(frozen=True)
class Linear(Distributed):
    registers: Bases
    lanes: Bases
    warps: Bases
    blocks: Bases

    @staticmethod
    def read(given: Parameters) -> "Linear":
        keys = ("register", "lane", "warp", "block")
        given.allow(*keys)
        bases = [given.bases(key) for key in keys]
        ranks = {len(basis) for some in bases for basis in some}
        if not ranks:
            raise Refusal("the layout has no bases")
        if len(ranks) > 1:
            raise Mistake("all bases must have the same rank")
        linear = Linear(*bases)
        if not linear.tile().is_plain():
            raise Mistake(PLAIN_BASES)
        return linear

    @property
    def rank(self) -> int:
        return len((self.registers or self.lanes or self.warps or self.blocks)[0])

    def tile(self) -> Tile:
        return Tile.spanning(self.rank, register=self.registers, lane=self.lanes, warp=self.warps, block=self.blocks)

    def over(self, shape: Index) -> Tile:
        tile = self.tile()
        in_registers = [axis for basis in self.registers for axis, step in enumerate(basis) if step]
        tile.cover(shape, [*in_registers, *last_to_first(self.rank)])
        registers = tile.bases["register"]
        registers[:] = [basis for basis in registers if all(map(operator.lt, basis, shape))]
        tile.cut(shape)
        return tile
