"""How `mma.sync` spreads a matrix over a warp: in tiles of eight rows, with a register for each tile in each lane."""

from itertools import product
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Value, VectorType
from mlir_lens.ir.affine import Expr
from mlir_lens.passes.conversions.vector_to_gpu.webs import matrix_type
from mlir_lens.passes.patterns import Refusal

TILE_ROWS = 8
LDMATRIX_ROW_BITS = 128
_LANES_PER_ROW = 4
_PER_REGISTER = {"i4": (8, 8), "i8": (4, 4), "f16": (2, 2), "i32": (2, 2), "f32": (1, 2), "f64": (1, 2)}
"""The elements in a register of a factor, and in one of the sums."""

Corner = tuple[int, int]
"""The first row and column of a tile."""


class Tiling(NamedTuple):
    matrix: VectorType
    per_register: int

    @staticmethod
    def of(vector: Value) -> "Tiling":
        matrix = matrix_type(vector)
        if str(matrix.element) not in _PER_REGISTER:
            raise Refusal
        tiling = Tiling(matrix, _PER_REGISTER[str(matrix.element)][not _is_factor(vector)])
        if matrix.shape[0] % TILE_ROWS or matrix.shape[1] % tiling.tile_columns:
            raise Refusal
        return tiling

    @property
    def tile_columns(self) -> int:
        return self.per_register * _LANES_PER_ROW

    @property
    def row_bits(self) -> int:
        return self.tile_columns * ir.bit_width(self.matrix.element)

    @property
    def corners(self) -> list[Corner]:
        """In the order of the registers: down, and then across."""
        rows, columns = self.matrix.shape
        tiles = product(range(0, columns, self.tile_columns), range(0, rows, TILE_ROWS))
        return [(row, column) for column, row in tiles]

    @property
    def registers(self) -> VectorType:
        return self.matrix.with_shape((len(self.corners), self.per_register))

    def place(self, lane: Expr, corner: Corner, element: int = 0) -> tuple[Expr, Expr]:
        """The row and column of one of a lane's elements."""
        return lane // _LANES_PER_ROW + corner[0], lane % _LANES_PER_ROW * self.per_register + (corner[1] + element)


def _is_factor(vector: Value) -> bool:
    return any(
        _is_factor(user.result)
        if user.name == "vector.extract_strided_slice"
        else user.name == "vector.contract" and vector in user.operands[:2]
        for user in vector.users
    )
