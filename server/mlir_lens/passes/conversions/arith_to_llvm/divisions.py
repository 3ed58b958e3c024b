"""Division that rounds up or down, in terms of other arith ops, which may fold before they are lowered in turn."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.converter import number_attribute
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


def _constant(op: Operation, build: LlvmConverter, number: int, hint: str) -> Value:
    type = op.result.type
    build.convert_type(type)  # refuses what the new ops could not be lowered for
    return build.value("arith.constant", type, hint=hint, value=number_attribute(type, number))


def _compare(build: LlvmConverter, predicate: str, left: Value, right: Value, hint: str) -> Value:
    return build.value("arith.cmpi", ir.same_shape_as(left.type, ir.I1), left, right, hint=hint, predicate=predicate)


@patterns.lowers("arith.ceildivui")
def unsigned_upward(op: Operation, build: LlvmConverter) -> Value:
    """`n == 0 ? 0 : (n - 1) / m + 1`"""
    dividend, divisor = op.operands
    zero, one = _constant(op, build, 0, "zero"), _constant(op, build, 1, "one")
    is_zero = _compare(build, "eq", dividend, zero, "is_zero")
    below = build.like("arith.divui", build.like("arith.subi", dividend, one, hint="less"), divisor, hint="quotient")
    return build.like("arith.select", is_zero, zero, build.like("arith.addi", below, one, hint="next"))


@patterns.lowers("arith.ceildivsi", "arith.floordivsi")
def signed(op: Operation, build: LlvmConverter) -> Value:
    """An inexact quotient has been rounded toward zero, which is the wrong way for one of the two signs."""
    (dividend, divisor), is_upward = op.operands, op.name == "arith.ceildivsi"
    zero, step = _constant(op, build, 0, "zero"), _constant(op, build, 1 if is_upward else -1, "step")
    quotient = build.like("arith.divsi", dividend, divisor, hint="quotient")
    is_inexact = _compare(build, "ne", dividend, build.like("arith.muli", quotient, divisor, hint="product"), "inexact")
    signs = [_compare(build, "slt", operand, zero, "negative") for operand in op.operands]
    is_wrong_way = _compare(build, "eq" if is_upward else "ne", signs[0], signs[1], "wrong_way")
    needs_step = build.like("arith.andi", is_inexact, is_wrong_way, hint="needs_step")
    return build.like("arith.select", needs_step, build.like("arith.addi", quotient, step, hint="next"), quotient)
