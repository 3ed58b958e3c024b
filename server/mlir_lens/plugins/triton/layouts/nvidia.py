"""The layouts of NVIDIA's tensor cores: `mma.sync` in version 2, and `wgmma` in version 3."""

from dataclasses import dataclass

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts.encoding import Accumulator, operand_axes
from mlir_lens.plugins.triton.layouts.parameters import CLUSTER, Mistake, Parameters, is_power_of_two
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
        warps, instruction = given.sizes("warpsPerCTA"), given.numbers("instrShape")
        return Mma(version, minor, warps, instruction, given.cluster(len(warps)))

    @property
    def rank(self) -> int:
        return len(self.warps)

    @property
    def _rows_and_columns(self) -> Index:
        """It is checked only here, since a wrong rank is a mistake whatever the instruction."""
        match self.version, self.rank, self.instruction:
            case (2, 2, (16 | 8 as rows, 16 | 8 as columns)) | (2, 3, (1, 16 | 8 as rows, 16 | 8 as columns)):
                return rows, columns
            case 3, 2, (16, columns, _) if columns >= 8 and is_power_of_two(columns):
                return 16, columns
        raise Refusal(f"#ttg.nvidia_mma has an instrShape that we do not know for rank {self.rank}")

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
