"""The elements that an access touches, one dimension at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.intervals import Interval
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.ir.layout import strides_and_offset

_OF_ELEMENTS = (
    *("memref.load", "memref.store", "memref.atomic_rmw", "memref.generic_atomic_rmw"),
    *("affine.load", "affine.store", "affine.vector_load", "affine.vector_store"),
)
_OF_TILES = {"gpu.subgroup_mma_load_matrix": "srcMemref", "gpu.subgroup_mma_store_matrix": "dstMemref"}
_OF_ROWS = ("nvgpu.ldmatrix", "nvgpu.device_async_copy", "amdgpu.transpose_load")
THROUGH_POINTERS = (
    *("spirv.KHR.CooperativeMatrixLoad", "spirv.KHR.CooperativeMatrixStore", "nvvm.wmma.load", "nvvm.wmma.store"),
)
ACCESSES = frozenset({*_OF_ELEMENTS, *_OF_TILES, *_OF_ROWS, *THROUGH_POINTERS})
_LDMATRIX_ROW_BITS = 128
_LDMATRIX_TILES_OF_ALL_LANES = 4


Index = Callable[[Ranges], Interval | None]


class Window(NamedTuple):
    buffer: Value
    type: Type
    axis: int
    size: int
    start: Value | Index
    length: int = 1
    counts_for_each_lane: bool = True

    def first(self, ranges: Ranges) -> Interval | None:
        return ranges.of(self.start) if isinstance(self.start, Value) else self.start(ranges)


def _in_memref(memref: Value, starts: Sequence[Value | Index], lengths: dict[int, int]) -> Iterator[Window]:
    """`lengths` are by dimension, and -1 is the last."""
    type = memref.typed(MemRefType)
    for axis, (size, start) in enumerate(zip(type.shape, starts, strict=False)):
        yield Window(memref, type, axis, size, start, max(lengths.get(axis, 1), lengths.get(axis - type.rank, 1)))


def _affine_index(op: Operation, axis: int, ranges: Ranges) -> Interval | None:
    map = op.attr("map", ir.AffineMapAttr)
    return ranges.expression(map.results[axis], op.operand_group("indices"), map.dims)


def _tile_lengths(type: MemRefType, rows: int, columns: int, step: int) -> dict[int, int]:
    """Rows lie `step` elements apart. They may ignore the memref's shape, but not run beyond its first dimension."""
    if (layout := strides_and_offset(type)) is None or not type.rank or isinstance(type.element, ir.VectorType):
        return {}
    strides, lengths = layout[0], {}
    if type.layout is None and strides[0] > 0:
        lengths[0] = ((rows - 1) * step + columns - 1) // strides[0] + 1
    along = next((axis for axis, stride in enumerate(strides[:-1]) if stride == step and type.shape[axis] != 1), None)
    if along is not None and (along == 0 or rows <= type.shape[along]):
        lengths[along] = max(rows, lengths.get(along, 1))
    if step == 0 or (along is not None and columns <= type.shape[-1]):
        lengths[-1] = columns
    return lengths


def _of_tile(op: Operation) -> Iterator[Window]:
    memref = op.operand(_OF_TILES[op.name])
    shape = matrix_of(op.result if op.results else op.operand("src")).shape
    rows, columns = shape[::-1] if "transpose" in op.attributes else shape
    lengths = _tile_lengths(memref.typed(MemRefType), rows, columns, op.integer("leadDimension"))
    return _in_memref(memref, op.operand_group("indices"), lengths)


def _of_row(op: Operation) -> Iterator[Window]:
    if op.name == "nvgpu.ldmatrix":
        length = _LDMATRIX_ROW_BITS // ir.bit_width(ir.element_of(op.result.type))
        counts = op.integer("numTiles") >= _LDMATRIX_TILES_OF_ALL_LANES
        windows = _in_memref(op.operand("srcMemref"), op.operand_group("indices"), {-1: length})
        yield from (each._replace(counts_for_each_lane=counts) for each in windows)
    elif op.name == "amdgpu.transpose_load":
        source, loaded = op.operand("src"), op.result.typed(ir.VectorType)
        length = loaded.shape[0] if ir.element_of(source.type) is loaded.element else 1
        yield from _in_memref(source, op.operand_group("srcIndices"), {-1: length})
    else:
        for side in ("dst",) if op.operand_group("srcElements") else ("dst", "src"):
            yield from _in_memref(op.operand(side), op.operand_group(f"{side}Indices"), {-1: op.integer("dstElements")})


def windows_of(op: Operation) -> Iterator[Window]:
    """Of one of `ACCESSES` that takes a memref."""
    if op.name in _OF_TILES:
        return _of_tile(op)
    if op.name in _OF_ROWS:
        return _of_row(op)
    memref = op.operand("memref")
    axes = range(memref.typed(MemRefType).rank)
    is_affine = op.kind.dialect == "affine"
    starts = [partial(_affine_index, op, axis) for axis in axes] if is_affine else op.operand_group("indices")
    return _in_memref(memref, starts, {})
