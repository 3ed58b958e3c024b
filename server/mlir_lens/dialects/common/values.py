"""What rules and patterns ask about values."""

from mlir_lens import ir
from mlir_lens.ir import Attribute, Value


def constant_of(value: Value) -> Attribute | None:
    """The attribute of the constant op that defines it."""
    op = value.defining_op
    return op.attributes.get("value") if op and op.has_trait("ConstantLike") else None


def constant_integer(value: Value) -> int | None:
    constant = constant_of(value)
    return constant.value if isinstance(constant, ir.IntegerAttr) else None
