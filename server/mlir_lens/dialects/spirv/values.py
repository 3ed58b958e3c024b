"""What the dialect's rules ask about values."""

from mlir_lens import ir
from mlir_lens.ir import Value


def is_result_of(value: Value, *op_names: str) -> bool:
    op = value.defining_op
    return op is not None and op.name in op_names


def is_constant(value: Value) -> bool:
    """Whether it is a constant or a specialization constant."""
    return is_result_of(value, "spirv.Constant", "spirv.mlir.referenceof")


def literal_integer(value: Value) -> int | None:
    """The value of a `spirv.Constant` as MLIR reads an index or a size: sign-extended or cut to 32 bits."""
    op = value.defining_op
    constant = op.optional_attr("value", ir.IntegerAttr) if op and op.name == "spirv.Constant" else None
    if constant is None:
        return None
    width = constant.type.width if isinstance(constant.type, ir.IntegerType) else 64
    return ir.IntegerType(min(width, 32), "s").wrap(constant.value)
