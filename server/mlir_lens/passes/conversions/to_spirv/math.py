"""The math dialect, by GLSL's or OpenCL's extended instructions."""

from collections.abc import Sequence
from math import log, nan

from mlir_lens import ir
from mlir_lens.dialects.spirv.types import component_count
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.arithmetic import require_numbers
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, element_width
from mlir_lens.passes.patterns import Patterns, Refusal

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
_LOGARITHM_BASES = {"math.log2": 2, "math.log10": 10}


def _operands(op: Operation, build: SpirvConverter) -> list[Value]:
    require_numbers(op, build)
    return build.all_converted(op.operands)


def _call(function: str, build: SpirvConverter, *operands: Value) -> Value:
    return build.like(build.extended(*_INSTRUCTIONS[f"math.{function}"]), *operands, hint=function)


@patterns.lowers(*_INSTRUCTIONS)
def instruction(op: Operation, build: SpirvConverter) -> Value:
    require_numbers(op, build)
    return build.like(build.extended(*_INSTRUCTIONS[op.name]), *map(build.signed, op.operands))


@patterns.lowers(*_TESTS)
def classify(op: Operation, build: SpirvConverter) -> Value:
    if isinstance(op.result.type, ir.TensorType):
        raise Refusal(f"SPIR-V cannot compute '{op.name}' on {op.result.type!r}")
    return build.test(_TESTS[op.name], build.converted(op.operands[0]))


@patterns.lowers("math.expm1")
def exponential_less_one(op: Operation, build: SpirvConverter) -> Value:
    return build.with_constant("spirv.FSub", _call("exp", build, *_operands(op, build)), 1)


@patterns.lowers("math.exp2")
def power_of_two(op: Operation, build: SpirvConverter) -> Value:
    (exponent,) = _operands(op, build)
    if build.allows("Shader"):
        return build.like("spirv.GL.Exp2", exponent)
    return build.like("spirv.CL.pow", build.constant(exponent.type, 2, hint="two"), exponent)


@patterns.lowers("math.log1p")
def logarithm_of_one_more(op: Operation, build: SpirvConverter) -> Value:
    (value,) = _operands(op, build)
    return _call("log", build, build.like("spirv.FAdd", build.constant(value.type, 1), value, hint="sum"))


@patterns.lowers(*_LOGARITHM_BASES)
def logarithm(op: Operation, build: SpirvConverter) -> Value:
    natural = _call("log", build, *_operands(op, build))
    return build.with_constant("spirv.FMul", natural, 1 / log(_LOGARITHM_BASES[op.name]))


@patterns.lowers("math.sincos")
def sine_and_cosine(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    return [_call(function, build, *_operands(op, build)) for function in ("sin", "cos")]


def _with_sign(size: Value, sign: Value, build: SpirvConverter) -> Value:
    width = element_width(size.type)
    type, sign_bit = ir.same_shape_as(size.type, ir.IntegerType(width)), 1 << width - 1
    size_bits, sign_bits = (build.value("spirv.Bitcast", type, value, hint="bits") for value in (size, sign))
    parts = []
    for bits, kept, hint in ((size_bits, sign_bit - 1, "size"), (sign_bits, sign_bit, "sign")):
        mask = build.construct(type, [build.constant(ir.element_of(type), kept, "mask")] * component_count(type))
        parts.append(build.like("spirv.BitwiseAnd", bits, mask, hint=hint))
    return build.value("spirv.Bitcast", size.type, build.like("spirv.BitwiseOr", *parts, hint="joined"))


@patterns.lowers("math.copysign")
def copy_sign(op: Operation, build: SpirvConverter) -> Value:
    size, sign = _operands(op, build)
    return _with_sign(size, sign, build)


@patterns.lowers("math.trunc")
def round_toward_zero(op: Operation, build: SpirvConverter) -> Value:
    (value,) = _operands(op, build)
    return _with_sign(_call("floor", build, _call("absf", build, value)), value, build)


@patterns.lowers("math.round")
def round_half_away(op: Operation, build: SpirvConverter) -> Value:
    """GLSL's `Round` may take a half either way."""
    (value,) = _operands(op, build)
    if not build.allows("Shader"):
        return build.like("spirv.CL.round", value)
    size = _call("absf", build, value)
    whole = _call("floor", build, size)
    fraction = build.like("spirv.FSub", size, whole, hint="fraction")
    goes_up = build.test("spirv.FOrdGreaterThanEqual", fraction, build.constant(value.type, 0.5), hint="goes_up")
    rounded = build.like("spirv.FAdd", whole, build.from_boolean(goes_up, value.type), hint="rounded")
    return _with_sign(rounded, value, build)


@patterns.lowers("math.powf", "math.fpowi")
def power(op: Operation, build: SpirvConverter) -> Value:
    """GLSL's `Pow` is undefined for a negative base."""
    base, exponent = _operands(op, build)
    type = base.type
    if op.name == "math.fpowi":
        exponent = build.value("spirv.ConvertSToF", type, exponent, hint="exponent")
    if not build.allows("Shader"):
        return build.like("spirv.CL.pow", base, exponent)
    zero = build.constant(type, 0, hint="zero")
    is_negative = build.test("spirv.FOrdLessThan", base, zero, hint="is_negative")
    fraction = build.with_constant("spirv.FRem", exponent, 1, hint="fraction")
    has_fraction = build.test("spirv.FOrdNotEqual", fraction, zero, hint="has_fraction")
    is_undefined = build.like("spirv.LogicalAnd", has_fraction, is_negative, hint="is_undefined")
    size = _call("absf", build, build.select(is_undefined, build.constant(type, nan, hint="nan"), base, hint="base"))
    whole = build.value("spirv.ConvertFToS", ir.same_shape_as(type, ir.I32), exponent, hint="whole")
    one = build.constant(whole.type, 1)
    is_odd = build.test("spirv.IEqual", build.like("spirv.BitwiseAnd", whole, one, hint="bit"), one, hint="is_odd")
    result = build.like("spirv.GL.Pow", size, exponent, hint="size")
    negated = build.like("spirv.FNegate", result, hint="negated")
    return build.select(build.like("spirv.LogicalAnd", is_negative, is_odd, hint="flips"), negated, result)


def _count_ones(value: Value, build: SpirvConverter) -> Value:
    """Vulkan counts only in 32-bit words."""
    width, word = element_width(value.type), ir.same_shape_as(value.type, ir.I32)
    if width == 32 or not build.allows("Shader"):
        return build.like("spirv.BitCount", value)
    count = build.like("spirv.BitCount", build.resize(value, word, hint="low"), hint="low_count")
    if width == 64:
        high = build.resize(build.with_constant("spirv.ShiftRightLogical", value, 32, hint="upper"), word, hint="high")
        count = build.like("spirv.IAdd", count, build.like("spirv.BitCount", high, hint="high_count"), hint="count")
    return build.resize(count, value.type)


@patterns.lowers("math.ctpop")
def population(op: Operation, build: SpirvConverter) -> Value:
    require_numbers(op, build)
    return _count_ones(build.exact(op.operands[0], is_signed=False), build)


def _width(op: Operation, build: SpirvConverter) -> int:
    type = require_numbers(op, build)
    return element_width(type if ir.element_of(op.result.type) is ir.INDEX else op.result.type)


@patterns.lowers("math.cttz")
def trailing_zeros(op: Operation, build: SpirvConverter) -> Value:
    (value,) = _operands(op, build)
    less = build.with_constant("spirv.ISub", value, 1, hint="less")
    below = build.like("spirv.BitwiseAnd", build.like("spirv.Not", value, hint="inverse"), less, hint="below")
    return _count_ones(build.low_bits(below, _width(op, build)), build)


@patterns.lowers("math.ctlz")
def leading_zeros(op: Operation, build: SpirvConverter) -> Value:
    width, value = _width(op, build), build.exact(op.operands[0], is_signed=False)
    all_bits = build.constant(value.type, width)
    if width == 32 and build.allows("Shader"):
        highest = build.like("spirv.GL.FindUMsb", value, hint="highest")
        above = build.like("spirv.ISub", build.constant(value.type, 31), highest, hint="above")
        if_small = build.like("spirv.ISub", all_bits, value, hint="small")
        # Some drivers get `FindUMsb` of 0 wrong.
        is_small = build.test("spirv.ULessThanEqual", value, build.constant(value.type, 1), hint="is_small")
        return build.select(is_small, if_small, above)
    for step in range(width.bit_length() - 1):
        shifted = build.with_constant("spirv.ShiftRightLogical", value, 1 << step, hint="shifted")
        value = build.like("spirv.BitwiseOr", value, shifted, hint="filled")
    return build.like("spirv.ISub", all_bits, _count_ones(value, build))
