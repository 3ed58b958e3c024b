"""The matrix ops of one warp: `nvgpu.ldmatrix`, `nvgpu.mma.sync` and `nvgpu.mma.sp.sync`."""

from collections.abc import Sequence
from math import prod

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.gpu.types import element_width, is_workgroup_memory
from mlir_lens.dialects.nvgpu.types import SHARED_MEMORY
from mlir_lens.interfaces.memory import Access, MemoryAccess, loads
from mlir_lens.ir import Operation, Type, Unknowable, VectorType

dialect = Dialect("nvgpu")

_WARP_SIZE = 32
_REGISTER_BITS = 32
_TILE_SIDE = 8
_SPARSE = "nvgpu.mma.sp.sync"


@dialect.verifies("nvgpu.ldmatrix")
def loads_a_register_for_each_tile(op: Operation) -> Faults:
    registers = op.result.typed(VectorType)
    width = element_width(registers)
    if not is_workgroup_memory(op.operand("srcMemref").typed(ir.MemRefType)):
        yield plain(f"expected nvgpu.ldmatrix srcMemref must have {SHARED_MEMORY}")
    if width > _REGISTER_BITS:
        yield plain("nvgpu.ldmatrix works for 32b or lower")
    if op.integer("transpose") and width != 16:
        yield plain("nvgpu.ldmatrix transpose works only at 16b granularity")
    if registers.rank != 2:
        yield plain("results must be 2 dimensional vector")
    if registers.shape[1] != _REGISTER_BITS // width:
        yield plain(f"expected vector register shape[1] = {_REGISTER_BITS // width}")
    if registers.shape[0] != op.integer("numTiles"):
        yield plain("expected vector register shape[0] and numTiles to match")


def mma_shape(op: Operation) -> tuple[int, int, int]:
    """m, n and k."""
    sizes = [size.value for size in op.attr("mmaShape", ir.ArrayAttr) if isinstance(size, ir.IntegerAttr)]
    if len(sizes) < 3:
        raise Unknowable  # mlir-opt reads past the end
    return sizes[0], sizes[1], sizes[2]


def _is_input_element(type: Type) -> bool:
    return type.width in (4, 8) if isinstance(type, ir.IntegerType) else type in (ir.F16, ir.BF16, ir.F32, ir.F64)


@dialect.verifies(_SPARSE)
def selects_a_pair_of_threads(op: Operation) -> Faults:
    if op.integer("sparsitySelector") not in (0, 1):
        yield "sparsity selector should be 0 or 1"


@dialect.verifies("nvgpu.mma.sync", _SPARSE, since=23)
def shape_has_three_sizes(op: Operation) -> Faults:
    if len(op.attr("mmaShape", ir.ArrayAttr).items) != 3:
        yield "mmaShape must have exactly 3 elements"


@dialect.verifies(_SPARSE)
def doubles_are_dense(op: Operation) -> Faults:
    if ir.element_of(op.operands[0].type) is ir.F64:
        yield plain("f64 is not supported for sparse mode")


@dialect.verifies("nvgpu.mma.sync", _SPARSE)
def fragments_fill_the_shape(op: Operation) -> Faults:
    fragments = {name: op.operand(f"matrix{name}").typed(VectorType) for name in "ABC"}
    element = fragments["A"].element
    if not _is_input_element(element):
        yield plain(f"expected input data type (i4,i8,f16,bf16,tf32,f64) supported by {op.name}")
    for name, fragment in fragments.items():
        if fragment.rank != 2 and op.kind.release >= 20:
            yield plain(f"matrix{name} must be 2 dimensional vector")
    m, n, k = mma_shape(op)
    thinning = {"A": 2 if op.name == _SPARSE else 1, "B": 1, "C": 1}
    for name, count in (("A", m * k), ("B", k * n), ("C", m * n)):
        if fragments[name].rank < 2 or prod(fragments[name].shape[:2]) * _WARP_SIZE != count // thinning[name]:
            yield f"expected {count} warp-wide matrix {name} elements"
    if "tf32Enabled" in op.attributes and element is not ir.F32:
        yield "expected tf32 tensor cores only for F32 operands"
    per_register = max(_REGISTER_BITS // ir.bit_width(element), 1)
    m_tiles, n_tiles, k_tiles = m // _TILE_SIDE, n // _TILE_SIDE, k // (4 * per_register)
    for name, tiles, columns in (
        ("A", m_tiles * k_tiles, per_register),
        ("B", k_tiles * n_tiles, per_register),
        ("C", m_tiles * n_tiles, 2),
    ):
        if fragments[name].shape[:2] != (tiles // thinning[name], columns):
            yield f"expected matrix {name} to be shaped ({tiles} x {columns})"


@dialect.implements(MemoryAccess, "nvgpu.ldmatrix")
def row(op: Operation) -> Sequence[Access]:
    """Eight lanes name the rows of each tile, which have 128 bits."""
    span = [128 // element_width(op.result.type)]
    lanes = 8 * op.integer("numTiles")
    return loads("srcMemref", span=span, is_by_each_lane=lanes >= 32, lanes=lanes)(op)
