"""Division that rounds up or down, in terms of other arith ops, which may fold before they are lowered in turn."""

from functools import cache, partial

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import compare, constant
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[Converter]()


def _constant(op: Operation, build: Converter, number: int, hint: str) -> Value:
    type = op.result.type
    build.convert_type(type)  # refuses what the new ops could not be lowered for
    return constant(build, type, number, hint=hint)


@patterns.lowers("arith.ceildivui")
def unsigned_upward(op: Operation, build: Converter) -> Value:
    """`n == 0 ? 0 : (n - 1) / m + 1`"""
    dividend, divisor = op.operands
    zero = _constant(op, build, 0, "zero")
    is_zero, one = compare(build, "eq", dividend, zero, "is_zero"), _constant(op, build, 1, "one")
    below = build.like("arith.divui", build.like("arith.subi", dividend, one, hint="less"), divisor, hint="quotient")
    return build.like("arith.select", is_zero, zero, build.like("arith.addi", below, one, hint="next"))


@patterns.lowers("arith.ceildivsi", "arith.floordivsi")
def signed(op: Operation, build: Converter) -> Value:
    """An inexact quotient has been rounded toward zero, which is the wrong way for one of the two signs."""
    (dividend, divisor), is_upward = op.operands, op.name == "arith.ceildivsi"
    number = cache(partial(_constant, op, build))
    if is_upward:  # only here does mlir-opt make its constants first
        number(0, "zero")
        number(1, "step")
    quotient = build.like("arith.divsi", dividend, divisor, hint="quotient")
    is_inexact = compare(build, "ne", dividend, build.like("arith.muli", quotient, divisor, hint="product"), "inexact")
    signs = [compare(build, "slt", operand, number(0, "zero"), "negative") for operand in op.operands]
    is_wrong_way = compare(build, "eq" if is_upward else "ne", signs[0], signs[1], "wrong_way")
    needs_step = build.like("arith.andi", is_inexact, is_wrong_way, hint="needs_step")
    step = number(1 if is_upward else -1, "step")
    return build.like("arith.select", needs_step, build.like("arith.addi", quotient, step, hint="next"), quotient)
