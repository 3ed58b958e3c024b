"""What rules and lowerings ask about the nvgpu dialect's types."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Value

SHARED_MEMORY = "a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)"
"""As diagnostics ask for it."""


class TensorMap(NamedTuple):
    """The parts of a `!nvgpu.tensormap.descriptor`."""

    tile: ir.MemRefType
    swizzle: str
    l2_promotion: str
    out_of_bounds: str
    interleave: str


def is_tensor_map(type: ir.Type) -> bool:
    return isinstance(type, ir.DialectType) and type.name == "nvgpu.tensormap.descriptor"


def tensor_map_of(descriptor: Value) -> TensorMap:
    return TensorMap(*descriptor.typed(ir.DialectType).parameters)


def matrix_of(value: Value) -> ir.ShapedType:
    """What a warpgroup's descriptor or accumulator stands for."""
    matrix: ir.ShapedType = value.typed(ir.DialectType).parameters[0]
    return matrix
