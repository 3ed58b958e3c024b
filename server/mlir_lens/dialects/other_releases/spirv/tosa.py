"""The TOSA instruction set: its lists of sizes, and the rules on shapes that its terms cannot say."""

import math
import re
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer
from mlir_lens.dialects.spirv.types import ArmTensorType, StructType, arm_tensor
from mlir_lens.ir import DYNAMIC, Attribute, Operation, Unknowable, Value

dialect = Dialect("spirv", since=23)

_BINARY = re.compile(
    r"spirv\.Tosa\.(Add|Sub|Mul|IntDiv|Pow|M(ax|in)imum|Equal|Greater(Equal)?|\w+Shift|(Bitwise|Logical)(And|Or|Xor))"
)
_POOLS = ("spirv.Tosa.AvgPool2D", "spirv.Tosa.MaxPool2D")
_CONVOLUTIONS = ("spirv.Tosa.Conv2D", "spirv.Tosa.Conv3D", "spirv.Tosa.DepthwiseConv2D")
_TRANSPOSED = "spirv.Tosa.TransposeConv2D"
_LEAST_VALUES = {"kernel": 1, "stride": 1, "dilation": 1, "pad": 0}

dialect.term_function("int64_t")(int)
dialect.term_function("max")(max)
dialect.term_function("is_power_of2_64")(lambda number: number.bit_count() == 1)
dialect.term_function("element_types")(lambda struct: struct.member_types)


@dialect.parses_directive("spirv.SPIRV_I32_1DArmTensor")
def parse_sizes(p: OpParser) -> tuple[Attribute]:
    sizes = tuple(p.bracketed("[", lambda: p.attribute_of_class(ir.IntegerAttr, ir.I32).value))
    return (ir.DenseElementsAttr(arm_tensor((len(sizes),), ir.I32), sizes),)


@dialect.prints_directive("spirv.SPIRV_I32_1DArmTensor")
def print_sizes(p: Printer, op: Operation, sizes: ir.DenseElementsAttr) -> None:
    p.write(str(list(sizes.values)))


def _sizes(op: Operation, name: str) -> Sequence[int]:
    return op.attr(name, ir.DenseElementsAttr).values


def _shape(value: Value) -> Sequence[int]:
    """The sizes of a tensor are all known or all unknown, and no rule applies to the second kind."""
    if not (type := value.typed(ArmTensorType)).has_static_shape:
        raise Unknowable
    return type.shape


def _broadcast(values: Sequence[Value]) -> Sequence[int] | None:
    sizes = [set(column) - {1} or {1} for column in zip(*map(_shape, values), strict=False)]
    return None if any(len(each) > 1 for each in sizes) else tuple(map(max, sizes))


@dialect.verifies(_BINARY)
def broadcasts_both_inputs(op: Operation) -> Faults:
    if _shape(op.result) != _broadcast(op.operands[:2]):
        yield (
            "failed to verify that the shape of input1 and input2 are compatible for broadcasting"
            " and the broadcast shape is equal to the output shape"
        )


@dialect.verifies("spirv.Tosa.Select")
def broadcasts_all_inputs(op: Operation) -> Faults:
    inputs, result = "inputs: condition, true_value, and false_value", _shape(op.result)
    if (shape := _broadcast(op.operands)) is None:
        yield f"failed to verify that the shape of {inputs} are compatible for broadcasting"
    elif shape != result:
        yield f"failed to verify that the broadcast shape of {inputs} is equal to the output shape"


@dialect.verifies("spirv.Tosa.Concat")
def joins_along_the_axis(op: Operation) -> Faults:
    known = [type.shape for value in op.operands if (type := value.typed(ArmTensorType)).has_static_shape]
    for axis, (whole, *parts) in enumerate(zip(_shape(op.result), *known, strict=False)):
        if axis == op.integer("axis"):
            parts = [sum(parts)] if len(known) == len(op.operands) else []
        if any(part != whole for part in parts):
            yield "failed to verify that shape of output must match the concatenation of input1 along axis"


@dialect.verifies("spirv.Tosa.Clamp")
def bounds_are_in_order(op: Operation) -> Faults:
    low, high = op.attributes["min_val"], op.attributes["max_val"]
    if isinstance(low, ir.IntegerAttr | ir.FloatAttr) and isinstance(high, ir.IntegerAttr | ir.FloatAttr):
        if math.isnan(low.value) or math.isnan(high.value):
            yield "failed to verify that min_val and max_val must not be NaN"
        if low.value > high.value:
            yield "failed to verify that min_val must be <= max_val"


@dialect.verifies("spirv.Tosa.FFT2D", "spirv.Tosa.RFFT2D")
def gives_real_and_imaginary_parts(op: Operation) -> Faults:
    *outer, width = _shape(op.operands[0])
    is_real = len(op.operands) == 1
    wanted = (*outer, width // 2 + 1 if is_real else width)
    parts = op.result.typed(StructType).member_types
    if any(isinstance(part, ArmTensorType) and DYNAMIC not in part.shape and part.shape != wanted for part in parts):
        rule = "satisfy [N,H,W/2 + 1] when input_real has shape [N,H,W]" if is_real else "match the shape of input_real"
        yield f"failed to verify that shapes of output_real and output_imag must {rule}"


@dialect.verifies(*_POOLS, *_CONVOLUTIONS, _TRANSPOSED)
def sizes_are_large_enough(op: Operation) -> Faults:
    for name, least in _LEAST_VALUES.items():
        if name in op.kind.inherent and min(_sizes(op, name)) < least:
            yield f"attribute '{name}' failed to satisfy constraint: all values must be >= {least}"


@dialect.verifies(*_POOLS)
def pads_less_than_its_kernel(op: Operation) -> Faults:
    if any(pad >= _sizes(op, "kernel")[at // 2] for at, pad in enumerate(_sizes(op, "pad"))):
        yield (
            "failed to verify that op pad values must satisfy"
            " pad_top/pad_bottom < kernel_y and pad_left/pad_right < kernel_x"
        )


def _window(op: Operation) -> Sequence[int]:
    """How far it reaches along each spatial dimension."""
    if op.name in _POOLS:
        return _sizes(op, "kernel")
    weight = _shape(op.operand("weight"))
    kernel = weight[:2] if "Depthwise" in op.name else weight[1:-1]
    return [(size - 1) * gap + 1 for size, gap in zip(kernel, _sizes(op, "dilation"), strict=True)]


@dialect.verifies(*_POOLS, *_CONVOLUTIONS)
def has_an_output_for_each_window(op: Operation) -> Faults:
    pads, source, result = _sizes(op, "pad"), _shape(op.operands[0]), _shape(op.result)
    for at, (window, stride) in enumerate(zip(_window(op), _sizes(op, "stride"), strict=True)):
        steps, rest = divmod(source[at + 1] + pads[2 * at] + pads[2 * at + 1] - window, stride)
        if rest:
            yield f"expected the padded input less the kernel to be wholly divisible by stride {stride}"
        if result[at + 1] != steps + 1:
            yield f"expected dimension {at + 1} of the output to be {steps + 1}, but got {result[at + 1]}"


@dialect.verifies(_TRANSPOSED)
def spreads_each_input_over_a_window(op: Operation) -> Faults:
    pads, kernel = _sizes(op, "out_pad"), _shape(op.operand("weight"))[1:3]
    for at, (first, second, letter) in enumerate((("top", "bottom", "H"), ("left", "right", "W"))):
        if min(pads[2 * at : 2 * at + 2]) <= -kernel[at]:
            yield f"expected out_pad_{first} and out_pad_{second} to be > -K{letter}"
    source, result = _shape(op.operands[0]), _shape(op.result)
    for at, stride in enumerate(_sizes(op, "stride")):
        wanted = (source[at + 1] - 1) * stride + pads[2 * at] + pads[2 * at + 1] + kernel[at]
        if result[at + 1] != wanted:
            yield f"expected dimension {at + 1} of the output to be {wanted}, but got {result[at + 1]}"
