"""The arith and index dialects' constants and arithmetic."""

from collections.abc import Sequence
from math import nan

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import TWINS
from mlir_lens.dialects.spirv.types import struct
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.flags import flags_of, has_fastmath
from mlir_lens.passes.folds.constants import constant_of_type, numbers_of, width_of
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.transforms.spirv_requirements import NO_WRAP_EXTENSION

patterns = Patterns[SpirvConverter]()


def _instructions_for(*operations: str) -> dict[str, str]:
    return {name: TWINS[each].spirv for each in operations for name in (TWINS[each].arith, TWINS[each].index_op)}


_DIRECT = {
    **_instructions_for("add", "sub", "mul", "and", "or", "xor", "shl"),
    **{f"arith.{name}f": f"spirv.F{name.capitalize()}" for name in ("add", "sub", "mul", "div")},
    "arith.negf": "spirv.FNegate",
    "arith.select": "spirv.Select",
}
_SIGNED = _instructions_for("signed div", "signed shr")
_UNSIGNED = _instructions_for("div", "rem", "shr")
_ON_BOOLEANS = {
    **dict.fromkeys(("arith.andi", "arith.muli", "arith.minui", "arith.maxsi"), "LogicalAnd"),
    **dict.fromkeys(("arith.ori", "arith.maxui", "arith.minsi"), "LogicalOr"),
    **dict.fromkeys(("arith.xori", "arith.addi", "arith.subi"), "LogicalNotEqual"),
}
_EXTREMES = {
    **dict.fromkeys(("arith.maxsi", "index.maxs"), ("SMax", "s_max")),
    **dict.fromkeys(("arith.minsi", "index.mins"), ("SMin", "s_min")),
    **dict.fromkeys(("arith.maxui", "index.maxu"), ("UMax", "u_max")),
    **dict.fromkeys(("arith.minui", "index.minu"), ("UMin", "u_min")),
}
_WRAP_DECORATIONS = {"nsw": "no_signed_wrap", "nuw": "no_unsigned_wrap"}


def _converted_number(number: int, source: Type, target: Type) -> int:
    """Floats are given as their bits."""
    if source is target or (isinstance(source, ir.FloatType) and isinstance(target, ir.IntegerType)):
        return number
    if isinstance(source, ir.FloatType) and isinstance(target, ir.FloatType):
        return target.format.encode(source.format.decode(number))
    if not -(2 ** (ir.bit_width(target) - 1)) <= number < 2 ** ir.bit_width(target):
        raise Refusal(f"{number} does not fit in {target!r}, which stands for {source!r} on this target")
    return number


@patterns.lowers("arith.constant", "index.constant", "index.bool.constant")
def constant(op: Operation, build: SpirvConverter) -> Value:
    source, type = op.result.type, build.result_type(op)
    if (numbers := numbers_of(op.result)) is None:
        raise Refusal("only a constant whose numbers are written out has a SPIR-V form")
    element = build.convert_type(ir.element_of(source))
    numbers = [_converted_number(number, ir.element_of(source), element) for number in numbers]
    if not isinstance(source, ir.TensorType):
        return build.value("spirv.Constant", type, value=constant_of_type(type, numbers))
    if source.element_count == 1:
        return build.value("spirv.Constant", element, value=constant_of_type(element, numbers))
    flat = ir.TensorType((source.element_count,), element)
    return build.value("spirv.Constant", type, value=constant_of_type(flat, numbers))


@patterns.lowers("index.sizeof")
def index_width(op: Operation, build: SpirvConverter) -> Value:
    return build.index(build.types.index.width)


@patterns.lowers(*_ON_BOOLEANS)
def on_booleans(op: Operation, build: SpirvConverter) -> Value:
    if not is_boolean(op.result.type):
        raise Refusal
    return build.like(f"spirv.{_ON_BOOLEANS[op.name]}", *build.all_converted(op.operands))


def require_numbers(op: Operation, build: SpirvConverter) -> Type:
    """The converted result type of an op that computes."""
    element = ir.element_of(op.result.type)
    is_float_as_bits = isinstance(element, ir.FloatType) and element.width <= 8
    if isinstance(op.result.type, ir.TensorType) or element is ir.I1 or is_float_as_bits:
        raise Refusal(f"SPIR-V cannot compute '{op.name}' on {op.result.type!r}")
    return build.result_type(op)


def operands_of(op: Operation, build: SpirvConverter) -> list[Value]:
    require_numbers(op, build)
    return build.all_converted(op.operands)


@patterns.lowers(*_DIRECT)
def direct(op: Operation, build: SpirvConverter) -> Operation:
    type = build.result_type(op) if op.name == "arith.select" else require_numbers(op, build)
    operands, is_emulated = build.all_converted(op.operands), build.is_emulated(op.result.type)
    if op.name == "arith.shli" and is_emulated:
        operands[1] = build.signed(op.operands[1])
    # A promise not to wrap does not hold for the spare bits of a wider type.
    keeps_flags = NO_WRAP_EXTENSION in build.types.provided.extensions and not is_emulated
    flags = flags_of(op, "overflowFlags") if keeps_flags else set()
    decorations = {name: ir.UNIT for flag, name in _WRAP_DECORATIONS.items() if flag in flags}
    return build.op(_DIRECT[op.name], operands, [type], attributes=decorations)


@patterns.lowers(*_SIGNED, *_UNSIGNED)
def division_or_shift(op: Operation, build: SpirvConverter) -> Value:
    require_numbers(op, build)
    operands = (build.read_as(each, is_signed=op.name in _SIGNED) for each in op.operands)
    return build.like((_SIGNED | _UNSIGNED)[op.name], *operands)


@patterns.lowers(*_EXTREMES)
def integer_extreme(op: Operation, build: SpirvConverter) -> Value:
    names = _EXTREMES[op.name]
    operands = [build.read_as(each, is_signed=names[0][0] != "U") for each in op.operands]
    return build.like(build.extended(*names), *operands)


def _with_ordered_zeros(result: Value, left: Value, right: Value, build: SpirvConverter, *, is_greatest: bool) -> Value:
    """A sum of zeros is -0 only where both are."""
    first, second = (build.compare("FOrdEqual", each, 0, hint="is_zero") for each in (left, right))
    if is_greatest:
        zero = build.like("spirv.FAdd", left, right, hint="zero")
    else:
        opposite = build.like("spirv.FSub", build.like("spirv.FNegate", left, hint="negated"), right, hint="opposite")
        zero = build.like("spirv.FNegate", opposite, hint="zero")
    return build.select(build.both(first, second, hint="are_zero"), zero, result, hint="ordered")


@patterns.lowers("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
def float_extreme(op: Operation, build: SpirvConverter) -> Value:
    """GLSL's ops leave the result for a NaN open, and OpenCL's give the other operand. Neither puts -0 below 0."""
    is_greatest, skips_nan = op.name.startswith("arith.max"), op.name.endswith("numf")
    name = build.extended("FMax", "fmax") if is_greatest else build.extended("FMin", "fmin")
    left, right = operands_of(op, build)
    result = build.like(name, left, right, hint="plain")
    if not skips_nan and not has_fastmath(op, "nsz"):
        result = _with_ordered_zeros(result, left, right, build, is_greatest=is_greatest)
    if has_fastmath(op, "nnan") or (skips_nan and name.startswith("spirv.CL")):
        return result
    are_nan = [build.test("spirv.IsNan", each, hint="is_nan") for each in (left, right)]
    for is_nan, tested, other in zip(are_nan, (left, right), (right, left), strict=True):
        result = build.select(is_nan, other if skips_nan else tested, result, hint="checked")
    return result


@patterns.lowers("arith.remf")
def float_remainder(op: Operation, build: SpirvConverter) -> Value:
    """SPIR-V has no remainder by zero, and Vulkan's is `x - y * trunc(x / y)`, which is a NaN for an infinite `y`."""
    left, right = operands_of(op, build)
    result = build.like("spirv.FRem", left, right, hint="plain")
    if build.allows("Shader") and not has_fastmath(op, "ninf"):
        sizes = [build.like("spirv.GL.FAbs", each, hint="abs") for each in (left, right)]
        result = build.select(build.test("spirv.FOrdLessThan", *sizes, hint="is_less"), left, result, hint="rest")
    if has_fastmath(op, "nnan"):
        return result
    return build.unless(build.compare("FOrdEqual", right, 0, hint="by_zero"), nan, result)


@patterns.lowers("arith.remsi", "index.rems")
def signed_remainder(op: Operation, build: SpirvConverter) -> Value:
    """Vulkan leaves `SRem` of a negative number undefined. The size of the least integer is right when unsigned."""
    require_numbers(op, build)
    left, right = map(build.signed, op.operands)
    if not build.allows("Shader"):
        return build.like("spirv.SRem", left, right)
    sizes = [build.like("spirv.GL.SAbs", each, hint="abs") for each in (left, right)]
    size = build.like("spirv.UMod", *sizes, hint="size")
    is_negative = build.compare("SLessThan", left, 0, hint="is_negative")
    return build.select(is_negative, build.like("spirv.SNegate", size, hint="negated"), size)


@patterns.lowers("arith.ceildivui", "index.ceildivu")
def unsigned_ceiling(op: Operation, build: SpirvConverter) -> Value:
    type = require_numbers(op, build)
    left, right = (build.exact(each, is_signed=False) for each in op.operands)
    zero, one = build.constant(type, 0), build.constant(type, 1)
    below = build.like("spirv.UDiv", build.like("spirv.ISub", left, one, hint="less"), right, hint="below")
    rounded = build.like("spirv.IAdd", below, one, hint="rounded")
    return build.select(build.test("spirv.IEqual", left, zero, hint="is_zero"), zero, rounded)


@patterns.lowers("arith.ceildivsi", "index.ceildivs", "arith.floordivsi", "index.floordivs")
def rounded_division(op: Operation, build: SpirvConverter) -> Value:
    """An inexact quotient has been rounded toward zero, which is the wrong way for one of the two signs."""
    require_numbers(op, build)
    (left, right), is_upward = map(build.signed, op.operands), "ceil" in op.name
    quotient = build.like("spirv.SDiv", left, right, hint="quotient")
    product = build.like("spirv.IMul", quotient, right, hint="product")
    is_inexact = build.test("spirv.INotEqual", product, left, hint="inexact")
    signs = build.like("spirv.BitwiseXor", left, right, hint="signs")
    is_wrong_way = build.compare("SGreaterThanEqual" if is_upward else "SLessThan", signs, 0, hint="wrong_way")
    stepped = build.with_constant("spirv.IAdd", quotient, 1 if is_upward else -1, hint="next")
    return build.select(build.both(is_inexact, is_wrong_way, hint="needs_step"), stepped, quotient)


def _two_words(name: str, op: Operation, build: SpirvConverter) -> list[Value]:
    left, right = build.all_converted(op.operands)
    element = ir.element_of(op.operands[0].type)
    if element is ir.I1 or (element is not ir.INDEX and width_of(left.type) != ir.bit_width(element)):
        raise Refusal(f"the target has no arithmetic that is exactly as wide as {element!r}")
    pair = build.value(name, struct([left.type] * 2), left, right, hint="pair")
    return [build.extract(pair, 0), build.extract(pair, 1, hint="high")]


@patterns.lowers("arith.addui_extended")
def add_with_carry(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    total, carry = _two_words("spirv.IAddCarry", op, build)
    return total, build.test("spirv.IEqual", carry, build.constant(carry.type, 1))


@patterns.lowers("arith.mulsi_extended", "arith.mului_extended")
def full_product(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    return _two_words("spirv.SMulExtended" if op.name == "arith.mulsi_extended" else "spirv.UMulExtended", op, build)
