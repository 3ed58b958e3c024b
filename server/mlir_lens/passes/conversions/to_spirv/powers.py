"""The powers and logarithms that are not one instruction."""

from collections.abc import Sequence
from math import factorial, inf, log, nan

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.arithmetic import operands_of
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.conversions.to_spirv.math import call, call_anywhere, with_sign
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[SpirvConverter]()

FUNCTIONS = tuple(f"math.{name}" for name in ("exp2", "expm1", "log1p", "log2", "log10", "powf", "fpowi"))

_LOGARITHM_BASES = {"math.log2": 2, "math.log10": 10}
_NEAR_ZERO = 0.25
"""Below this a series is summed. Vulkan bounds only the absolute error of `Log` near 1, so `Log` cannot mend `Exp`."""
_EXPM1_TERMS = {16: 4, 32: 7, 64: 12}
_LOG1P_TERMS = {16: 2, 32: 4, 64: 10}


def _polynomial(value: Value, coefficients: Sequence[float], build: SpirvConverter) -> Value:
    """The constant term is first."""
    total = build.constant(value.type, coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        term = build.like("spirv.FMul", total, value, hint="term")
        total = build.with_constant("spirv.FAdd", term, coefficient, hint="series")
    return total


def _by_size(value: Value, if_small: Value, otherwise: Value, build: SpirvConverter) -> Value:
    is_small = build.compare("FOrdLessThan", call("absf", build, value), _NEAR_ZERO, hint="is_small")
    return build.select(is_small, if_small, otherwise)


@patterns.lowers("math.expm1")
def exponential_less_one(op: Operation, build: SpirvConverter) -> Value:
    (value,) = operands_of(op, build)
    plain = build.with_constant("spirv.FSub", call("exp", build, value), 1, hint="plain")
    if has_fastmath(op, "afn"):
        return plain
    series = _polynomial(value, [1 / factorial(n + 1) for n in range(_EXPM1_TERMS[width_of(value.type)])], build)
    return _by_size(value, build.like("spirv.FMul", value, series, hint="small"), plain, build)


@patterns.lowers("math.log1p")
def logarithm_of_one_more(op: Operation, build: SpirvConverter) -> Value:
    """Near zero it is `2 * atanh(t / 2)`, for `t = x / (1 + x / 2)`."""
    (value,) = operands_of(op, build)
    plain = call_anywhere("log", op, build.like("spirv.FAdd", build.constant(value.type, 1), value, hint="sum"), build)
    if has_fastmath(op, "afn"):
        return plain
    ratio = build.like("spirv.FDiv", value, _polynomial(value, [1, 0.5], build), hint="ratio")
    coefficients = [1 / (2 * n + 1) / 4**n for n in range(_LOG1P_TERMS[width_of(value.type)])]
    series = _polynomial(build.like("spirv.FMul", ratio, ratio, hint="square"), coefficients, build)
    return _by_size(value, build.like("spirv.FMul", ratio, series, hint="small"), plain, build)


@patterns.lowers(*_LOGARITHM_BASES)
def logarithm(op: Operation, build: SpirvConverter) -> Value:
    (value,) = operands_of(op, build)
    factor = build.constant(value.type, 1 / log(_LOGARITHM_BASES[op.name]))
    return build.like("spirv.FMul", call_anywhere("log", op, value, build), factor)


@patterns.lowers("math.exp2")
def power_of_two(op: Operation, build: SpirvConverter) -> Value:
    (exponent,) = operands_of(op, build)
    if build.allows("Shader"):
        return build.like("spirv.GL.Exp2", exponent)
    return build.like("spirv.CL.pow", build.constant(exponent.type, 2, hint="two"), exponent)


def _power_of_size(base: Value, exponent: Value, is_odd: Value, build: SpirvConverter) -> Value:
    """An odd power has the sign of its base. GLSL's `Pow` is `exp2(y * log2(x))`, with all the gaps of that."""
    size = call("absf", build, base)
    result = build.like(build.extended("Pow", "pow"), size, exponent, hint="size")
    if build.allows("Shader"):
        of_zero = build.compare("FOrdEqual", size, 0, hint="of_zero")
        is_inverse = build.compare("FOrdLessThan", exponent, 0, hint="is_inverse")
        result = build.unless(build.both(of_zero, is_inverse, hint="is_pole"), inf, result)
        result = build.unless(build.compare("FOrdEqual", size, 1, hint="of_one"), 1, result)
        result = build.unless(build.compare("FOrdEqual", exponent, 0, hint="is_zeroth"), 1, result)
    return build.select(is_odd, with_sign(result, base, build), result, hint="signed")


@patterns.lowers("math.fpowi")
def integer_power(op: Operation, build: SpirvConverter) -> Value:
    """A large exponent is even once it is a float, so the integer gives the sign."""
    base, _ = operands_of(op, build)
    whole = build.signed(op.operands[1])
    if is_boolean(whole.type):
        return _power_of_size(base, build.from_boolean(whole, base.type, -1), whole, build)
    exponent = build.value("spirv.ConvertSToF", base.type, whole, hint="exponent")
    is_odd = build.compare("INotEqual", build.low_bits(whole, 1), 0, hint="is_odd")
    return _power_of_size(base, exponent, is_odd, build)


def _is_whole(value: Value, build: SpirvConverter) -> Value:
    return build.test("spirv.FOrdEqual", call("floor", build, value), value, hint="is_whole")


@patterns.lowers("math.powf")
def power(op: Operation, build: SpirvConverter) -> Value:
    base, exponent = operands_of(op, build)
    if not build.allows("Shader"):
        return build.like("spirv.CL.pow", base, exponent)
    is_whole = _is_whole(exponent, build)
    is_even = _is_whole(build.with_constant("spirv.FMul", exponent, 0.5, hint="half"), build)
    is_odd = build.both(is_whole, build.like("spirv.LogicalNot", is_even, hint="is_uneven"), hint="is_odd")
    result = _power_of_size(base, exponent, is_odd, build)
    if has_fastmath(op, "nnan"):
        return result
    is_negative = build.compare("FOrdLessThan", base, 0, hint="is_negative")
    is_finite = build.compare("FOrdGreaterThan", base, -inf, hint="is_finite")
    has_fraction = build.like("spirv.LogicalNot", is_whole, hint="has_fraction")
    is_complex = build.both(build.both(is_negative, is_finite, hint="has_no_root"), has_fraction, hint="is_complex")
    return build.unless(is_complex, nan, result)
