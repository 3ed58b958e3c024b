"""What rules and patterns ask about values."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Value


def constant_of(value: Value) -> Attribute | None:
    """The attribute of the constant op that defines it."""
    op = value.defining_op
    return op.attributes.get("value") if op and op.has_trait("ConstantLike") else None


def constant_integer(value: Value) -> int | None:
    constant = constant_of(value)
    return constant.value if isinstance(constant, ir.IntegerAttr) else None


def case_values(switch: Operation) -> Sequence[int]:
    listed = switch.optional_attr("case_values", ir.DenseElementsAttr)
    return listed.values if listed else ()
