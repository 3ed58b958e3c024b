"""The layouts of AMD's matrix cores: MFMA, for 64 lanes, and WMMA, for 32."""

from dataclasses import dataclass

from mlir_lens.plugins.triton.layouts.encoding import Accumulator, operand_axes, over_cluster
from mlir_lens.plugins.triton.layouts.parameters import CLUSTER, Mistake, Parameters
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile, last_to_first, replaced, without_steps_along

_MFMA_LANES = 64


@dataclass(frozen=True)
class Mfma(Accumulator):
    version: int
    warps: Index
    instruction: Index
    is_transposed: bool
    tiles: Index
    element_bits: int
    cluster: Bases

    @staticmethod
    def read(given: Parameters) -> "Mfma":
        versions = ("version",) if "version" in given else ("versionMajor", "versionMinor")
        given.allow(*versions, "warpsPerCTA", "instrShape", "isTransposed", "tilesPerWarp", "elementBitWidth", *CLUSTER)
        version = given.number(versions[0], among=(1, 2, 3, 4))
        given.number("versionMinor", 0, among=(0,))
        warps, instruction = given.sizes("warpsPerCTA"), given.numbers("instrShape")
        tiles, is_transposed = given.sizes("tilesPerWarp", (1,) * len(warps)), given.flag("isTransposed")
        bits = given.number("elementBitWidth", 32, among=(32, 64))
        if len(warps) < 2:
            raise Mistake("warpsPerCTA of #ttg.amd_mfma must have at least rank 2", "layout-rank", needs_use=True)
        if len(warps) > 3:
            raise given.unknown("warpsPerCTA")
        if len(tiles) != len(warps) or any(count > 1 for count in tiles[:-2]):
            raise given.unknown("tilesPerWarp")
        shapes = [(16, 16)] if bits == 64 else [(16, 16), (32, 32), (4, 64), *[(64, 4)] * is_transposed]
        if len(instruction) > 3 or instruction[:2] not in shapes:
            raise given.unknown("instrShape")
        return Mfma(version, warps, instruction, is_transposed, tiles, bits, given.cluster(len(warps)))

    @property
    def rank(self) -> int:
        return len(self.warps)

    def over(self, shape: Index) -> Tile:
        # Triton counts the registers along N, and an operand's along K, as if one workgroup had that whole axis.
        return over_cluster(shape, self.cluster, lambda part: self.in_workgroup((*part[:-1], shape[-1])))

    def in_workgroup(self, part: Index) -> Tile:
        m, n = self.rank - 2, self.rank - 1
        sizes = {m: self.instruction[0], n: self.instruction[1]}
        along, across = (n, m) if self.is_transposed else (m, n)
        tile = Tile(self.rank)
        tile.spread("register", along, 1 if self.element_bits == 64 else 4)
        tile.spread("lane", across, sizes[across])
        tile.spread("lane", along, _MFMA_LANES // sizes[across])
        tile.grow(along, sizes[along])
        for axis in last_to_first(self.rank):
            tile.spread("register", axis, self.tiles[axis])
            tile.spread("warp", axis, self.warps[axis])
            tile.grow(axis, part[axis])
        return tile

    def check_operand(self, index: int, width: int) -> None:
        if not width:
            raise Mistake("an operand of #ttg.amd_mfma needs a kWidth")

    def operand_over(self, shape: Index, index: int, width: int) -> Tile:
        k, _ = operand_axes(self.rank, index)
        return over_cluster(
            shape, self.cluster, lambda part: self.operand_in_workgroup(replaced(part, k, shape[k]), index, width)
        )

    def operand_in_workgroup(self, part: Index, index: int, width: int) -> Tile:
        k, other = operand_axes(self.rank, index)
        tile = Tile(self.rank)
        tile.spread("register", k, width)
        tile.spread("lane", other, self.instruction[index])
        tile.spread("lane", k, _MFMA_LANES // self.instruction[index])
        if self.instruction[index] == _MFMA_LANES:
            tile.spread("register", k, 16)  # as many as the other operand has in its lanes
        tile.grow(k, part[k])
        tile.spread("register", other, self.tiles[other])
        tile.spread_all("warp", self.warps, last_to_first(self.rank), repeated_axis=k)
        tile.cover(part, (other, 0))
        return tile


_WMMA_INSTRUCTIONS = {
    1: [(16, 16, 16)],
    2: [(16, 16, 16), (16, 16, 32)],
    3: [(16, 16, 4), (16, 16, 32), (16, 16, 64), (16, 16, 128), (32, 16, 64), (32, 16, 128)],
}


@dataclass(frozen=True)
class Wmma(Accumulator):
    version: int
    axes: int
    registers: Bases
    warps: Bases
    """These two count in tiles of one instruction."""
    instruction: Index
    is_transposed: bool
    cluster: Bases

    @staticmethod
    def read(given: Parameters) -> "Wmma":
        given.allow("version", "rank", "ctaLayout", "isTranspose", "instrShape", *CLUSTER)
        tiles = given.dictionary("ctaLayout")
        tiles.allow("register", "warp")
        version, rank = given.number("version", among=(1, 2, 3)), given.number("rank", 2, among=(2, 3))
        registers, warps = tiles.bases("register", ()), tiles.bases("warp", ())
        if any(len(basis) != rank for basis in registers + warps):
            raise given.unknown("ctaLayout")
        if not Tile.spanning(rank, register=registers, warp=warps).is_plain():
            raise given.unknown("ctaLayout")
        if (instruction := given.numbers("instrShape", (16, 16, 16))) not in _WMMA_INSTRUCTIONS[version]:
            raise given.unknown("instrShape")
        return Wmma(version, rank, registers, warps, instruction, given.flag("isTranspose", False), given.cluster(rank))

    @property
    def rank(self) -> int:
        return self.axes

    def in_workgroup(self, part: Index) -> Tile:
        m, n = self.rank - 2, self.rank - 1
        along, across = (n, m) if self.is_transposed else (m, n)
        tile = Tile(self.rank)
        tile.spread("register", along, 1 if self.version == 1 else 8)
        tile.spread("lane", across, 16)
        tile.spread("lane", along, 2)
        tile.grow(along, self.instruction[0])
        tile.arrange(Tile.spanning(self.rank, register=self.registers, warp=self.warps))
        tile.cover(part, last_to_first(self.rank))
        return tile

    def check_operand(self, index: int, width: int) -> None:
        if not width:
            raise Mistake("an operand of #ttg.amd_wmma needs a kWidth")

    def operand_in_workgroup(self, part: Index, index: int, width: int) -> Tile:
        k, other = operand_axes(self.rank, index)
        tile = Tile(self.rank)
        tile.spread("register", k, width)
        tile.spread("lane", other, 16)
        if self.version == 1:
            tile.repeat("lane", 2)
        else:
            tile.spread("lane", k, 2)
            tile.grow(k, self.instruction[2])
        tile.grow(other, self.instruction[index ^ self.is_transposed])
        registers, warps = without_steps_along(k, self.registers), without_steps_along(k, self.warps)
        tile.arrange(Tile.spanning(self.rank, register=registers, warp=warps).without_repeated_registers())
        tile.cover(part, (k, other, 0))
        return tile
