"""What the nvgpu dialect's types become."""

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import is_workgroup_memory
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Type
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.patterns import Refusal

ADDRESS_SPACES = {"gpu.address_space": {"global": 1, "workgroup": 3, "constant": 4, "private": 0}}
WARPGROUP_ROWS = 64
"""Of the result of one `wgmma`."""

_COLUMNS_PER_MEMBER: dict[Type, int] = {ir.F32: 2, ir.I32: 2, ir.F16: 4}


def barrier_buffer(group: ir.DialectType) -> ir.MemRefType:
    """What holds a `!nvgpu.mbarrier.group`."""
    shape = (group["num_barriers"],)
    is_shared = is_workgroup_memory(ir.MemRefType(shape, ir.I64, None, group["memorySpace"]))
    return ir.MemRefType(shape, ir.I64, None, ir.IntegerAttr(Space.SHARED) if is_shared else None)


def _accumulator(matrix: ir.VectorType) -> Type:
    """A thread's share of each band of rows."""
    if matrix.rank != 2 or matrix.element not in _COLUMNS_PER_MEMBER:
        raise Refusal(f"a warpgroup accumulates a matrix of f32, i32 or f16, not {matrix!r}")
    rows, columns = matrix.shape
    band = llvm.struct(*[matrix.element] * (columns // _COLUMNS_PER_MEMBER[matrix.element]))
    return llvm.struct(*(band for _ in range(0, rows, WARPGROUP_ROWS)))


def nvgpu_type(type: Type, types: LlvmTypes) -> Type | None:
    if isinstance(type, ir.DialectType):
        match type.name:
            case "nvgpu.device.async.token":
                return ir.I32
            case "nvgpu.mbarrier.token" | "nvgpu.warpgroup.descriptor":
                return ir.I64
            case "nvgpu.tensormap.descriptor":
                return llvm.pointer()
            case "nvgpu.mbarrier.group":
                return types.convert(barrier_buffer(type))
            case "nvgpu.warpgroup.accumulator":
                return _accumulator(type["fragmented"])
    return None
