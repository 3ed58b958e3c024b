"""Answers that several dialects share."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.kernels import StatedSizes, size_attributes
from mlir_lens.interfaces.threads import OnlyComputes

dialect = Dialect("builtin")

MAPPING, MASKING = "DeviceMappingAttrInterface", "DeviceMaskingAttrInterface"
_COMPUTING = "affine arith builtin complex index llvm math memref spirv tensor ub vector"

dialect.implements(OnlyComputes, *_COMPUTING.split())(True)
dialect.implements(StatedSizes, "FunctionOpInterface")(
    size_attributes(block="known_block_size", grid="known_grid_size", cluster="known_cluster_size")
)


@dialect.class_test(MAPPING, MASKING, "ub.PoisonAttrInterface", "LLVM.PointerElementTypeInterface")
def without_listing_it(value: ir.Attribute | ir.Type) -> bool:
    """No builtin attribute or type has these interfaces: one has them only where its definition lists them."""
    if isinstance(value, ir.OpaqueAttr | ir.OpaqueType):
        raise ir.Unknowable
    return False
