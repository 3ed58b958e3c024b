"""convert-math-to-llvm"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, llvm_converter
from mlir_lens.passes.conversions.to_llvm.elementwise import (
    by_rows,
    carried_attributes,
    one_to_one,
    require_flat,
    require_llvm_floats,
)
from mlir_lens.passes.conversions.to_llvm.signatures import unpacked_results
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.registry import defines_pass

_without_log1p = Patterns[LlvmConverter]()
patterns = Patterns(_without_log1p)
expansions = Patterns[LlvmConverter]()
"""For the ops that mlir-opt leaves to another pass."""

_SAME_NAMES = (
    *("acos", "asin", "atan", "atan2", "cos", "cosh", "sin", "sinh", "tan", "tanh"),
    *("exp", "exp2", "log", "log2", "log10", "sqrt", "fma", "copysign", "ctpop"),
    *("ceil", "floor", "round", "roundeven", "trunc"),
)
_INTRINSICS = {
    **{f"math.{name}": f"llvm.intr.{name}" for name in _SAME_NAMES},
    "math.absf": "llvm.intr.fabs",
    "math.powf": "llvm.intr.pow",
}
_NEVER_POISON = {
    "math.ctlz": ("llvm.intr.ctlz", "is_zero_poison"),
    "math.cttz": ("llvm.intr.cttz", "is_zero_poison"),
    "math.absi": ("llvm.intr.abs", "is_int_min_poison"),
}
_FLOAT_CLASSES = {"math.isnan": 0x003, "math.isfinite": 0x1F8, "math.isinf": 0x204, "math.isnormal": 0x108}
"""The masks of `llvm.is.fpclass`."""


def _step(op: Operation, build: LlvmConverter, name: str, *operands: Value, hint: str = "") -> Value:
    """One of the ops that `op` expands to, with its flags."""
    return build.like(name, *operands, hint=hint, attributes=carried_attributes(op, build, name))


@_without_log1p.lowers(*_INTRINSICS)
def intrinsic(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    return one_to_one(op, build, _INTRINSICS[op.name])


@_without_log1p.lowers("math.fpowi")
def integer_power(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    if isinstance(op.operands[1].type, ir.ShapedType):
        raise Refusal("LLVM's powi takes one exponent, not a vector of them")
    return one_to_one(op, build, "llvm.intr.powi")


@_without_log1p.lowers(*_NEVER_POISON)
def defined_everywhere(op: Operation, build: LlvmConverter) -> Value:
    name, flag = _NEVER_POISON[op.name]
    return by_rows(op, build, lambda _, row: build.like(name, row, attributes={flag: ir.FALSE}))


def _mended_near_zero(build: LlvmConverter, x: Value, plain: Value, inverse: Value) -> Value:
    """`plain` is the function's true value at `inverse`, to which rounding has moved `x`. Near zero it is linear."""
    scaled = build.like("llvm.fmul", plain, build.like("llvm.fdiv", x, inverse, hint="ratio"), hint="scaled")
    is_lost = build.compare("oeq", plain, build.constant(x.type, 0.0, hint="zero"), hint="is_lost")
    size = build.like("llvm.intr.fabs", x, hint="size")
    is_small = build.compare("olt", size, build.constant(x.type, 0.5, hint="half"), hint="is_small")
    return build.select(is_small, build.select(is_lost, x, scaled, hint="small"), plain)


@_without_log1p.lowers("math.expm1")
def exp_minus_one(op: Operation, build: LlvmConverter) -> Value:
    def row(type: Type, x: Value) -> Value:
        one = build.constant(type, 1.0, hint="one")
        power = _step(op, build, "llvm.intr.exp", x, hint="exp")
        plain = _step(op, build, "llvm.fsub", power, one, hint="plain")
        if has_fastmath(op, "afn"):
            return plain
        return _mended_near_zero(build, x, plain, build.like("llvm.intr.log", power, hint="inverse"))

    require_llvm_floats(op)
    return by_rows(op, build, row)


@patterns.lowers("math.log1p")
def log_of_one_plus(op: Operation, build: LlvmConverter) -> Value:
    def row(type: Type, x: Value) -> Value:
        one = build.constant(type, 1.0, hint="one")
        total = _step(op, build, "llvm.fadd", one, x, hint="sum")
        plain = _step(op, build, "llvm.intr.log", total, hint="plain")
        if has_fastmath(op, "afn"):
            return plain
        return _mended_near_zero(build, x, plain, build.like("llvm.fsub", total, one, hint="inverse"))

    require_llvm_floats(op)
    return by_rows(op, build, row)


@_without_log1p.lowers("math.rsqrt")
def reciprocal_root(op: Operation, build: LlvmConverter) -> Value:
    def row(type: Type, x: Value) -> Value:
        one = build.constant(type, 1.0, hint="one")
        return _step(op, build, "llvm.fdiv", one, _step(op, build, "llvm.intr.sqrt", x, hint="root"))

    require_llvm_floats(op)
    return by_rows(op, build, row)


@_without_log1p.lowers("math.sincos")
def sine_and_cosine(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    require_llvm_floats(op)
    require_flat(op)
    name, type = "llvm.intr.sincos", llvm.struct(*build.convert_types(op.result_types))
    attributes = carried_attributes(op, build, name)
    pair = build.value(name, type, build.converted(op.operands[0]), hint="pair", attributes=attributes)
    return unpacked_results(build, [pair], 2)


@_without_log1p.lowers("math.isnan", "math.isfinite")
@expansions.lowers("math.isinf", "math.isnormal")
def classify(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    mask = _FLOAT_CLASSES[op.name]
    return by_rows(op, build, lambda type, row: build.value("llvm.intr.is.fpclass", type, row, bit=mask))


@expansions.lowers("math.clampf")
def clamped(op: Operation, build: LlvmConverter) -> Value:
    def row(_: Type, x: Value, low: Value, high: Value) -> Value:
        return _step(op, build, "llvm.intr.maximum", _step(op, build, "llvm.intr.minimum", x, high, hint="capped"), low)

    require_llvm_floats(op)
    return by_rows(op, build, row)


@dataclass(frozen=True)
class Options:
    approximate_log1p: bool = True


@defines_pass("convert-math-to-llvm", options=Options)
def convert_math_to_llvm(root: Operation, options: Options) -> None:
    """Lower math ops to LLVM's intrinsics."""
    llvm_converter(root).convert(root.walk(), patterns if options.approximate_log1p else _without_log1p)
