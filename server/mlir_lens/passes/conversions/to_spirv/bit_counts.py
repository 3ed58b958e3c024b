"""The math dialect's counts of bits."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.arithmetic import require_numbers
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[SpirvConverter]()


def _count_ones(value: Value, build: SpirvConverter) -> Value:
    """Vulkan counts only in 32-bit words."""
    width, word = width_of(value.type), ir.same_shape_as(value.type, ir.I32)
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
    return width_of(type if ir.element_of(op.result.type) is ir.INDEX else op.result.type)


@patterns.lowers("math.cttz")
def trailing_zeros(op: Operation, build: SpirvConverter) -> Value:
    value = build.converted(op.operands[0])
    less = build.with_constant("spirv.ISub", value, 1, hint="less")
    below = build.like("spirv.BitwiseAnd", build.like("spirv.Not", value, hint="inverse"), less, hint="below")
    return _count_ones(build.low_bits(below, _width(op, build)), build)


@patterns.lowers("math.ctlz")
def leading_zeros(op: Operation, build: SpirvConverter) -> Value:
    width, value = _width(op, build), build.exact(op.operands[0], is_signed=False)
    if width == 32 and build.allows("Shader"):
        one, last, all_bits = (build.constant(value.type, number) for number in (1, 31, 32))
        above = build.like("spirv.ISub", last, build.like("spirv.GL.FindUMsb", value, hint="highest"), hint="above")
        if_small = build.like("spirv.ISub", all_bits, value, hint="small")
        # Some drivers get `FindUMsb` of 0 wrong.
        return build.select(build.test("spirv.ULessThanEqual", value, one, hint="is_small"), if_small, above)
    all_bits = build.constant(value.type, width)
    for step in range(width.bit_length() - 1):
        shifted = build.with_constant("spirv.ShiftRightLogical", value, 1 << step, hint="shifted")
        value = build.like("spirv.BitwiseOr", value, shifted, hint="filled")
    return build.like("spirv.ISub", all_bits, _count_ones(value, build))
