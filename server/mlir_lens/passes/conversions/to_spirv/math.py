"""The math dialect, by GLSL's or OpenCL's extended instructions."""

from collections.abc import Sequence
from math import inf, nan
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.spirv.types import component_count
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.arithmetic import operands_of, require_numbers
from mlir_lens.passes.conversions.to_spirv.comparisons import require_comparable
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[SpirvConverter]()

_NAMED_ALIKE = "acos acosh asin asinh atan atanh ceil cos cosh exp floor fma log sin sinh sqrt tan tanh"
_INSTRUCTIONS: dict[str, tuple[str | None, str]] = {
    **{f"math.{name}": (name.capitalize(), name) for name in _NAMED_ALIKE.split()},
    "math.absf": ("FAbs", "fabs"),
    "math.absi": ("SAbs", "s_abs"),
    "math.atan2": (None, "atan2"),
    "math.erf": (None, "erf"),
    "math.roundeven": ("RoundEven", "rint"),
    "math.rsqrt": ("InverseSqrt", "rsqrt"),
    "vector.fma": ("Fma", "fma"),
}
_TESTS = {"math.isnan": "spirv.IsNan", "math.isinf": "spirv.IsInf", "math.isfinite": "spirv.IsFinite"}
FUNCTIONS = (*_INSTRUCTIONS.keys() - {"math.absi", "vector.fma"}, "math.sincos")


class _Domain(NamedTuple):
    """GLSL leaves a function undefined where its operand has that relation to the edge, and at a pole."""

    beyond: str
    edge: float
    at_pole: float | None = None
    """The result at the edge, where that is a pole. A positive one takes the sign of the operand."""
    is_symmetric: bool = False


_DOMAINS = {
    "math.sqrt": _Domain("FOrdLessThan", 0),
    "math.rsqrt": _Domain("FOrdLessThan", 0, inf),
    "math.log": _Domain("FOrdLessThan", 0, -inf),
    "math.acosh": _Domain("FOrdLessThan", 1),
    "math.acos": _Domain("FOrdGreaterThan", 1, is_symmetric=True),
    "math.asin": _Domain("FOrdGreaterThan", 1, is_symmetric=True),
    "math.atanh": _Domain("FOrdGreaterThan", 1, inf, is_symmetric=True),
}


def call(function: str, build: SpirvConverter, *operands: Value) -> Value:
    return build.like(build.extended(*_INSTRUCTIONS[f"math.{function}"]), *operands, hint=function)


def call_anywhere(function: str, op: Operation, value: Value, build: SpirvConverter) -> Value:
    """With C's results outside the function's domain, unless the flags of `op` rule those out."""
    result, domain = call(function, build, value), _DOMAINS[f"math.{function}"]
    at_pole = None if has_fastmath(op, "ninf") else domain.at_pole
    if not build.allows("Shader") or (has_fastmath(op, "nnan") and not at_pole):
        return result
    place = call("absf", build, value) if domain.is_symmetric else value
    if at_pole:
        limit = build.constant(value.type, at_pole, hint="limit")
        limit = with_sign(limit, value, build) if at_pole > 0 else limit
        is_pole = build.compare("FOrdEqual", place, domain.edge, hint="is_pole")
        result = build.select(is_pole, limit, result, hint="checked")
    if has_fastmath(op, "nnan"):
        return result
    return build.unless(build.compare(domain.beyond, place, domain.edge, hint="is_outside"), nan, result)


@patterns.lowers(*_DOMAINS)
def partial_function(op: Operation, build: SpirvConverter) -> Value:
    (value,) = operands_of(op, build)
    return call_anywhere(op.name.removeprefix("math."), op, value, build)


@patterns.lowers(*_INSTRUCTIONS.keys() - _DOMAINS.keys())
def instruction(op: Operation, build: SpirvConverter) -> Value:
    require_numbers(op, build)
    return build.like(build.extended(*_INSTRUCTIONS[op.name]), *map(build.signed, op.operands))


@patterns.lowers(*_TESTS)
def classify(op: Operation, build: SpirvConverter) -> Value:
    """Only OpenCL has `IsFinite`."""
    require_comparable(op)
    value = build.converted(op.operands[0])
    if op.name == "math.isfinite" and not build.types.is_kernel:
        return build.compare("FOrdLessThan", call("absf", build, value), inf)
    return build.test(_TESTS[op.name], value)


@patterns.lowers("math.sincos")
def sine_and_cosine(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    return [call(function, build, *operands_of(op, build)) for function in ("sin", "cos")]


def with_sign(size: Value, sign: Value, build: SpirvConverter) -> Value:
    width = width_of(size.type)
    type, sign_bit = ir.same_shape_as(size.type, ir.IntegerType(width)), 1 << width - 1
    masks = [build.constant(ir.element_of(type), kept, "mask") for kept in (sign_bit, sign_bit - 1)]
    sign_mask, size_mask = (build.construct(type, [mask] * component_count(type)) for mask in masks)
    size_bits, sign_bits = (build.value("spirv.Bitcast", type, value, hint="bits") for value in (size, sign))
    parts = (
        build.like("spirv.BitwiseAnd", size_bits, size_mask, hint="size"),
        build.like("spirv.BitwiseAnd", sign_bits, sign_mask, hint="sign"),
    )
    return build.value("spirv.Bitcast", size.type, build.like("spirv.BitwiseOr", *parts, hint="joined"))


@patterns.lowers("math.copysign")
def copy_sign(op: Operation, build: SpirvConverter) -> Value:
    size, sign = operands_of(op, build)
    return with_sign(size, sign, build)


@patterns.lowers("math.trunc")
def round_toward_zero(op: Operation, build: SpirvConverter) -> Value:
    (value,) = operands_of(op, build)
    return with_sign(call("floor", build, call("absf", build, value)), value, build)


@patterns.lowers("math.round")
def round_half_away(op: Operation, build: SpirvConverter) -> Value:
    """GLSL's `Round` may take a half either way."""
    (value,) = operands_of(op, build)
    if not build.allows("Shader"):
        return build.like("spirv.CL.round", value)
    zero, one, half = (build.constant(value.type, number) for number in (0, 1, 0.5))
    size = call("absf", build, value)
    whole = call("floor", build, size)
    fraction = build.like("spirv.FSub", size, whole, hint="fraction")
    goes_up = build.test("spirv.FOrdGreaterThanEqual", fraction, half, hint="goes_up")
    rounded = build.like("spirv.FAdd", whole, build.select(goes_up, one, zero), hint="rounded")
    return with_sign(rounded, value, build)
