"""The layouts of NVIDIA's tensor cores: `mma.sync` in version 2, and `wgmma` in version 3."""

from dataclasses import dataclass

from mlir_lens.plugins.triton.layouts.encoding import Accumulator, operand_axes
from mlir_lens.plugins.triton.layouts.parameters import CLUSTER, Mistake, Parameters
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile, last_to_first


@dataclass(frozen=True)
class Mma(Accumulator):
    version: int
    minor_version: int
    warps: Index
    instruction: Index
    cluster: Bases

    @staticmethod
    def read(given: Parameters) -> "Mma":
        given.allow("versionMajor", "versionMinor", "warpsPerCTA", "instrShape", *CLUSTER)
        version, minor = given.number("versionMajor", among=(2, 3)), given.number("versionMinor", 0, among=(0, 1))
        warps, instruction = given.sizes("warpsPerCTA"), given.sizes("instrShape")
        if len(warps) not in ((2, 3) if version == 2 else (2,)):
            raise given.unknown("warpsPerCTA")
        if version == 2:
            batch = (1,) * (len(warps) - 2)
            is_known = instruction in ((*batch, 16, 8), (*batch, 8, 8))
        else:
            is_known = len(instruction) == 3 and instruction[0] == 16 and instruction[1] >= 8
        if not is_known:
            raise given.unknown("instrShape")
        return Mma(version, minor, warps, instruction, given.cluster(len(warps)))

    @property
    def rank(self) -> int:
        return len(self.warps)

    @property
    def _rows_and_columns(self) -> Index:
        return self.instruction[-2:] if self.version == 2 else self.instruction[:2]

    @property
    def _warp_order(self) -> Index:
        """The four warps that run one `wgmma` lie below each other."""
        return last_to_first(self.rank) if self.version == 2 else (0, 1)

    def _fragment(self, along: int, across: int, width: int, length: int, height: int) -> Tile:
        """Four lanes share a line, with `width` neighbours each, and a warp has eight such lines."""
        tile = Tile(self.rank)
        tile.spread("register", along, width)
        tile.spread("lane", along, 4)
        tile.spread("lane", across, 8)
        tile.grow(across, height)
        tile.grow(along, length)
        return tile

    def in_workgroup(self, part: Index) -> Tile:
        rows, columns = self._rows_and_columns
        tile = self._fragment(self.rank - 1, self.rank - 2, 2, columns, rows)
        tile.spread_all("warp", self.warps, self._warp_order)
        tile.cover(part, last_to_first(self.rank))
        return tile

    def check_operand(self, index: int, width: int) -> None:
        if not width:
            raise Mistake("an operand of #ttg.nvidia_mma needs a kWidth")
        if self.version == 3 and index == 1:
            raise Mistake(
                "version 3 of #ttg.nvidia_mma reads its second operand from workgroup memory, so opIdx must be 0"
            )

    def operand_in_workgroup(self, part: Index, index: int, width: int) -> Tile:
        k, other = operand_axes(self.rank, index)
        rows, _ = self._rows_and_columns
        tile = self._fragment(k, other, width, width * rows // 2, rows if index == 0 else 8)
        tile.spread_all("warp", self.warps, self._warp_order, repeated_axis=k)
        tile.cover(part, (k, other, 0))
        return tile
