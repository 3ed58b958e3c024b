"""The accumulator of PTX's `wgmma`, which the four warps of a warpgroup hold together."""

from functools import cache

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Place
from mlir_lens.ir import Type

WARPGROUP = 128
ROWS = 64
"""Of one instruction. A taller matrix is several such bands, one after the other in a lane's registers."""
SUMS: dict[str, Type] = {"f16": ir.F16, "f32": ir.F32, "s32": ir.I32}
"""By PTX's name."""


@cache
def accumulator(name: str, rows: int, columns: int, element: Type) -> Fragment:
    """Each warp has 16 rows of a band. A lane holds two neighbours of each 8 by 8 tile, the upper tile first."""

    def place_of(lane: int, position: int) -> Place:
        (warp, own), (band, at) = divmod(lane, 32), divmod(position, columns // 2)
        return ROWS * band + 16 * warp + 8 * (at // 2 % 2) + own // 4, 8 * (at // 4) + 2 * (own % 4) + at % 2

    return Fragment(name, (rows, columns), element, WARPGROUP, rows * columns // WARPGROUP, place_of)
