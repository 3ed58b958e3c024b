"""Float arithmetic. Only the identities that hold for NaNs and both zeros apply, unless fastmath says otherwise."""

import math
import operator

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import (
    computed,
    computed_on_floats,
    float_splat_of,
    float_type_of,
    has_sign,
    made_by,
    with_sign,
)

dialect = Dialect("arith")


def _is_exactly(value: Value, number: float) -> bool:
    found = float_splat_of(value)
    return found is not None and found == number and math.copysign(1, found) == math.copysign(1, number)


@dialect.implements(Fold, "arith.negf")
def negate(op: Operation) -> Folded:
    if inner := made_by(op.operands[0], "arith.negf"):
        return inner.operands[0]
    type = float_type_of(op.result)
    return computed(op, lambda bits: with_sign(bits, type, not has_sign(bits, type)))


@dialect.implements(Fold, "arith.addf")
def add(op: Operation) -> Folded:
    return op.operands[0] if _is_exactly(op.operands[1], -0.0) else computed_on_floats(op, operator.add)


@dialect.implements(Fold, "arith.subf")
def subtract(op: Operation) -> Folded:
    return op.operands[0] if _is_exactly(op.operands[1], 0.0) else computed_on_floats(op, operator.sub)


@dialect.implements(Fold, "arith.mulf")
def multiply(op: Operation) -> Folded:
    left, right = op.operands
    if _is_exactly(right, 1.0):
        return left
    if float_splat_of(right) == 0 and has_fastmath(op, "nnan", "nsz"):
        return right
    return computed_on_floats(op, operator.mul)


@dialect.implements(Fold, "arith.divf")
def divide(op: Operation) -> Folded:
    def quotient(left: float, right: float) -> float:
        return left / right if right else left * math.copysign(math.inf, right)

    return op.operands[0] if _is_exactly(op.operands[1], 1.0) else computed_on_floats(op, quotient)


@dialect.implements(Fold, "arith.remf")
def remainder(op: Operation) -> Folded:
    return computed_on_floats(
        op, lambda left, right: math.fmod(left, right) if right and not math.isinf(left) else math.nan
    )


@dialect.implements(Fold, "arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
def extremum(op: Operation) -> Folded:
    left, right = op.operands
    is_max, skips_nan = op.name.startswith("arith.max"), op.name.endswith("numf")
    number = float_splat_of(right)
    is_neutral = number is not None and (
        math.isnan(number) if skips_nan else number == (-math.inf if is_max else math.inf)
    )
    if left is right or is_neutral:
        return left

    def choose(*numbers: float) -> float:
        ordered = [number for number in numbers if not math.isnan(number)]
        if len(ordered) < (1 if skips_nan else 2):
            return math.nan
        return (max if is_max else min)(ordered, key=lambda number: (number, math.copysign(1, number)))

    return computed_on_floats(op, choose)
