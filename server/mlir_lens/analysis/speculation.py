"""Whether an op may run where the program would not have run it."""

from mlir_lens import ir
from mlir_lens.analysis.effects import is_free_of_effects
from mlir_lens.dialects.affine.validity import UNSAFE_DIVISORS
from mlir_lens.dialects.common.values import constant_integer, constant_of
from mlir_lens.interfaces.loops import counting_of
from mlir_lens.ir import Operation, Value

_DIVISIONS = {**UNSAFE_DIVISORS, "arith.floordivsi": (0, -1), "llvm.udiv": (0,), "llvm.sdiv": (0, -1)}


def _is_none_of(value: Value, numbers: tuple[int, ...]) -> bool:
    constant = constant_of(value)
    if isinstance(constant, ir.DenseElementsAttr):
        return set(numbers).isdisjoint(constant.values)
    return isinstance(constant, ir.IntegerAttr) and constant.value not in numbers


def _cannot_fail(op: Operation) -> bool:
    if op.name in _DIVISIONS:
        return _is_none_of(op.operands[1], _DIVISIONS[op.name])
    if op.has_trait("AlwaysSpeculatableImplTrait"):
        return True
    return (
        op.has_trait("ConditionallySpeculatable") and _cannot_fail_itself(op) and all(map(_cannot_fail, op.children()))
    )


def _cannot_fail_itself(op: Operation) -> bool:
    if counting := counting_of(op):  # a longer step may jump past the largest integer
        return (counting.step if isinstance(counting.step, int) else constant_integer(counting.step)) == 1
    if op.has_trait("ShapedDimOpInterface"):
        type, at = op.operands[0].type, constant_integer(op.operands[1])
        return isinstance(type, ir.MemRefType | ir.TensorType) and at in range(len(type.dimensions or ()))
    if op.has_trait("DestinationStyleOpInterface"):
        return not any(isinstance(type, ir.MemRefType) for type in op.operand_types)
    return op.has_trait("RecursivelySpeculatableImplTrait")


def is_pure(op: Operation) -> bool:
    """It has no effects, it ends, and its behaviour is defined for any operands."""
    return not op.is_opaque and is_free_of_effects(op) and _cannot_fail(op)
