"""Vectors as the registers that each lane holds of them, for the nvgpu dialect."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.gpu.types import address_space_of
from mlir_lens.dialects.vector.types import loop_positions
from mlir_lens.ir import AffineMapAttr, Operation, Value, VectorType
from mlir_lens.ir.affine import Expr, Symbol
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.conversions.vector_to_gpu import webs
from mlir_lens.passes.conversions.vector_to_gpu.preparation import K, N
from mlir_lens.passes.conversions.vector_to_gpu.tiles import LDMATRIX_ROW_BITS, TILE_ROWS, Corner, Tiling
from mlir_lens.passes.conversions.vector_to_llvm import building
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import Context

_LANE, _START = Symbol(0), Symbol(1)
_TRANSPOSABLE_WIDTH = 16
_LDMATRIX_TILE_COUNTS = (1, 2, 4)


class Registers(webs.Target):
    right_loops = (N, K)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._orders: dict[Value, list[Corner]] = {}
        """Of the twins whose registers are not in the usual order."""

    def twin_of(self, op: Operation) -> Value | None:
        match op.name:
            case "vector.transfer_read":
                return self._load(op)
            case "vector.transfer_write":
                self._store(op)
                return None
            case "vector.contract":
                return self._product(op)
            case "vector.extract_strided_slice":
                return self._slice(op)
            case "arith.constant":
                number = webs.splat_number(op)
                return constant(self, Tiling.of(op.result).registers, number, hint="splat")
        raise Refusal

    def twin(self, vector: Value) -> Value:
        twin = super().twin(vector)
        return self._tiles(vector, Tiling.of(vector).corners) if twin in self._orders else twin

    def _tiles(self, vector: Value, wanted: Sequence[Corner]) -> Value:
        """The registers of these tiles, in this order."""
        twin = super().twin(vector)
        held, type = self._orders.get(twin) or Tiling.of(vector).corners, twin.typed(VectorType)
        if len(held) != type.shape[0] or not set(wanted) <= set(held):
            raise Refusal
        places, shape = [held.index(corner) for corner in wanted], (len(wanted), type.shape[1])
        if places == list(range(places[0], places[0] + len(places))):
            return twin if shape == type.shape else building.extract_slice(self, twin, (places[0], 0), shape)
        empty = building.zeros(self, type.with_shape(shape))
        return building.filled(self, empty, lambda at: building.extract(self, twin, places[at]))

    def _slice(self, op: Operation) -> Value:
        top, left = [*integer_items(op.attributes["offsets"]), 0][:2]
        tiling = Tiling.of(op.result)
        twin = self._tiles(op.operands[0], [(top + row, left + column) for row, column in tiling.corners])
        if twin.type is not tiling.registers:
            raise Refusal
        return twin

    def _product(self, op: Operation) -> Value:
        registers = self.factors_and_sums(op)
        (m, k), (n, _) = (webs.matrix_type(each).shape for each in op.operands[:2])
        if len({ir.element_of(type) for type in op.operand_types[:2]}) > 1:
            raise Refusal
        return self.like("nvgpu.mma.sync", *registers, mmaShape=[ir.IntegerAttr(size) for size in (m, n, k)])

    def _place(self, transfer: Operation, lane: Value, offsets: Sequence[Expr]) -> list[Value]:
        """The memref and the indices of the element that is so many rows and columns into the matrix."""
        indices = list(transfer.operand_group("indices"))
        for at, offset in zip(loop_positions(transfer.attr("permutation_map", AffineMapAttr)), offsets, strict=True):
            indices[at] = self.like("affine.apply", lane, indices[at], map=AffineMapAttr(0, 2, (offset + _START,)))
        return [transfer.operand("base"), *indices]

    def _load(self, op: Operation) -> Value:
        webs.row_stride(op)
        tiling, map = Tiling.of(op.result), op.attr("permutation_map", AffineMapAttr)
        if len(positions := loop_positions(map)) != 2:
            raise Refusal
        lane = self.value("gpu.lane_id", ir.INDEX)
        is_shared = address_space_of(op.operand("base").typed(ir.MemRefType)) == "workgroup"
        is_transposable = ir.bit_width(tiling.matrix.element) == _TRANSPOSABLE_WIDTH and positions[0] == map.dims - 1
        fits = tiling.row_bits == LDMATRIX_ROW_BITS and len(tiling.corners) in _LDMATRIX_TILE_COUNTS
        if is_shared and fits and (positions[1] == map.dims - 1 or is_transposable):
            return self._load_together(op, tiling, lane, is_transposed=is_transposable)
        return self._load_separately(op, tiling, lane)

    def _load_separately(self, op: Operation, tiling: Tiling, lane: Value) -> Value:
        registers = building.broadcast(self, building.zeros(self, tiling.matrix.element), tiling.registers)
        for at, corner in enumerate(tiling.corners):
            if webs.is_row_major(op):
                place = self._place(op, lane, tiling.place(_LANE, corner))
                row = self.value("vector.load", building.row_type(tiling.registers), *place)
                registers = building.insert(self, row, registers, at)
                continue
            for element in range(tiling.per_register):
                place = self._place(op, lane, tiling.place(_LANE, corner, element))
                number = self.value("memref.load", tiling.matrix.element, *place)
                registers = building.insert(self, number, registers, at, element)
        return registers

    def _load_together(self, op: Operation, tiling: Tiling, lane: Value, *, is_transposed: bool) -> Value:
        """Each group of eight lanes gives the addresses of one tile's rows in memory."""
        length = tiling.matrix.shape[is_transposed]
        along, across = _LANE % length, _LANE // length * (TILE_ROWS if is_transposed else tiling.tile_columns)
        place = self._place(op, lane, (across, along) if is_transposed else (along, across))
        registers = self.value(
            "nvgpu.ldmatrix", tiling.registers, *place, transpose=int(is_transposed), numTiles=len(tiling.corners)
        )
        if is_transposed:
            self._orders[registers] = sorted(tiling.corners)
        return registers

    def _store(self, op: Operation) -> None:
        webs.row_stride(op)
        registers, tiling = self.twin(op.operands[0]), Tiling.of(op.operands[0])
        if not webs.is_row_major(op) or registers.type is not tiling.registers:
            raise Refusal
        lane = self.value("gpu.lane_id", ir.INDEX)
        for at, corner in enumerate(tiling.corners):
            row = building.extract(self, registers, at)
            self.op("vector.store", [row, *self._place(op, lane, tiling.place(_LANE, corner))])
