"""The cost of loading or storing an opaque matrix, whose elements lie among the lanes as the hardware likes.

Its sectors do not depend on that. In workgroup memory it is counted as `ldmatrix` would move it.
"""

from collections.abc import Sequence
from math import gcd

from mlir_lens.analysis.costs.counting import Piece
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.memory import Tile
from mlir_lens.targets import Chip, Vendor

_ROWS, _BYTES, _LANES = 8, 16, 32
"""Of one `ldmatrix`: the rows of each tile, the bytes of a row, and the rows in all."""
_FIRST_WITH_LDMATRIX = (7, 5)


def is_countable(tile: Tile, space: MemorySpace, chip: Chip) -> bool:
    if space is not MemorySpace.WORKGROUP:
        return tile.element_bits % 8 == 0
    has_ldmatrix = chip.vendor is Vendor.NVIDIA and chip.version >= _FIRST_WITH_LDMATRIX
    return has_ldmatrix and tile.element_bits == 16 and tile.rows % _ROWS == tile.columns % _ROWS == 0


def pieces_of_tile(rows: Sequence[int], row_bytes: int) -> list[Piece]:
    """`rows` has the first byte of each."""
    width = gcd(row_bytes, _BYTES)
    starts = [row + column for column in range(0, row_bytes, width) for row in rows]
    return [Piece(width, tuple(starts[at : at + _LANES])) for at in range(0, len(starts), _LANES)]
