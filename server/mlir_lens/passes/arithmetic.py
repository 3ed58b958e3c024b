"""Makes the arith ops that many rewrites need."""

import math

from mlir_lens import ir
from mlir_lens.ir import Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.constants import constant_of_type
from mlir_lens.passes.patterns import Refusal

NEUTRAL = {
    **dict.fromkeys(("arith.addi", "arith.addf", "arith.ori", "arith.xori", "arith.maxui"), 0),
    **dict.fromkeys(("arith.muli", "arith.mulf"), 1),
    **dict.fromkeys(("arith.andi", "arith.minui"), -1),
    **dict.fromkeys(("arith.maximumf", "arith.maxnumf"), -math.inf),
    **dict.fromkeys(("arith.minimumf", "arith.minnumf"), math.inf),
}
"""The number that leaves the other operand as it is."""


def constant(build: Builder, type: Type, *numbers: int, hint: str = "") -> Value:
    """One number is splat. A float is given as its bits."""
    if (value := constant_of_type(type, numbers)) is None:
        raise Refusal
    return build.value("arith.constant", type, value=value, hint=hint)


def index_constant(build: Builder, number: int) -> Value:
    return constant(build, ir.INDEX, number, hint=f"c{number}".replace("-", "m"))


def compare(build: Builder, predicate: str, left: Value, right: Value, hint: str = "") -> Value:
    return build.value("arith.cmpi", ir.same_shape_as(left.type, ir.I1), left, right, predicate=predicate, hint=hint)


def combined(build: Builder, kind: str, left: Value, right: Value, *, hint: str = "") -> Value:
    """One step of a reduction. `kind` is its keyword in the gpu or the vector dialect, and the default hint."""
    is_float = isinstance(ir.element_of(left.type), ir.FloatType)
    suffix = "" if kind not in ("add", "mul", "and", "or", "xor") else "f" if is_float else "i"
    return build.like(f"arith.{kind}{suffix}", left, right, hint=hint or kind)
