"""The matrices that one warp holds."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Fragments, ptx
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvgpu.mma import mma_shape
from mlir_lens.dialects.nvvm.types import Shape
from mlir_lens.ir import Operation, Type

dialect = Dialect("nvgpu")
_PRODUCT = ("matrixA", "matrixB", "matrixC", "res")


@dialect.implements(Fragments, "nvgpu.ldmatrix")
def loaded_tiles(op: Operation) -> Mapping[str, Fragment]:
    count, element = op.integer("numTiles"), ir.element_of(op.result.type)
    if count not in (1, 2, 4) or 32 % ir.bit_width(element):
        return {}
    return {"res": ptx.tiles(count, element, is_transposed=bool(op.integer("transpose")))}


def _accumulators(factor: Type) -> tuple[Type, ...]:
    if isinstance(factor, ir.IntegerType):
        return (ir.I32,)
    return (ir.F64,) if factor is ir.F64 else (ir.F16, ir.F32) if factor is ir.F16 else (ir.F32,)


@dialect.implements(Fragments, "nvgpu.mma.sync", "nvgpu.mma.sp.sync")
def product(op: Operation) -> Mapping[str, Fragment]:
    shape, is_sparse = Shape(*mma_shape(op)), op.name == "nvgpu.mma.sp.sync"
    a, b, c, d = (ir.element_of(value.type) for value in (*op.operands[:3], op.result))
    if not ptx.has_product(shape, a, is_sparse=is_sparse) or not {c, d} <= {*_accumulators(a)}:
        return {}
    found = dict(zip(_PRODUCT, ptx.product(shape, a, b, c, d, is_sparse=is_sparse), strict=True))
    if not is_sparse:
        return found
    indices = ptx.sparse_indices(shape.k, a, op.integer("sparsitySelector"))
    return {**found, "sparseMetadata": indices} if indices else {}
