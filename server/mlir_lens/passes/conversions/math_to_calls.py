"""Math as calls into a GPU's library: NVIDIA's libdevice, or AMD's OCML. These take only scalars."""

from collections.abc import Mapping, Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import by_rows, require_llvm_floats
from mlir_lens.passes.patterns import Refusal

SAME_NAMES = (
    *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cos", "cosh", "sin", "sinh", "tan", "tanh"),
    *("cbrt", "erf", "erfc", "exp", "exp2", "expm1", "log", "log10", "log1p", "log2", "rsqrt", "ceil", "floor"),
)
"""The math ops that become a function of their own name in both libraries."""
_HALVES = (ir.F16, ir.BF16)


def call_library(op: Operation, build: LlvmConverter, name: str, result: Type, arguments: Sequence[Value]) -> Operation:
    """The declaration goes just before the function that holds `op`."""
    type = llvm.function(result, (argument.type for argument in arguments))
    function = build.declare_function(name, type, before=op.enclosing("FunctionOpInterface"))
    return build.call(function, arguments, hint="wide")


def widened(build: LlvmConverter, value: Value) -> Value:
    return build.value("llvm.fpext", ir.F32, value, hint="f32") if value.type in _HALVES else value


def narrowed(build: LlvmConverter, value: Value, type: Type) -> Value:
    return value if value.type is type else build.value("llvm.fptrunc", type, value, hint="narrow")


def as_call(op: Operation, build: LlvmConverter, functions: Mapping[Type, str]) -> Value:
    """`functions` are by the type of the first operand. A 16-bit float that has none is computed as `f32`."""
    type = op.operands[0].type
    is_widened = type in _HALVES and type not in functions
    if (name := functions.get(ir.F32 if is_widened else type)) is None:
        raise Refusal(f"the target's math library has no '{op.name}' for {type!r}")
    arguments = [widened(build, each) if is_widened else each for each in build.all_converted(op.operands)]
    if op.name == "math.fpowi" and (exponent := arguments[1]).type is not ir.I32:
        if not build.policy.is_last_pass or ir.bit_width(exponent.type) > 32:
            raise Refusal(f"the target's math library takes an 'i32' exponent, not {op.operands[1].type!r}")
        arguments[1] = build.resize(exponent, ir.I32, is_signed=True, hint="exponent")
    if op.result.type is ir.I1:
        return build.compare("ne", call_library(op, build, name, ir.I32, arguments).result, build.i32(0))
    return narrowed(build, call_library(op, build, name, arguments[0].type, arguments).result, op.result.type)


def by_elements(op: Operation, build: LlvmConverter) -> Value:
    """The same op on each element of its vectors."""
    if not isinstance(op.result.type, ir.VectorType):
        raise Refusal
    require_llvm_floats(op)
    if op.result.type.scalable:
        raise Refusal("the target's math library takes scalars, and a scalable vector cannot be unrolled")

    def row(type: ir.VectorType, *operands: Value) -> Value:
        result = build.poison(type, hint="partial")
        for at in range(type.element_count):
            position = build.constant(build.types.index, at)
            elements = [build.extract_element(operand, position, hint=f"in{at}") for operand in operands]
            element = build.value(op.name, type.element, *elements, hint=f"out{at}", attributes=op.attributes)
            result = build.insert_element(result, element, position, hint="partial")
        return result

    return by_rows(op, build, row)


def sine_and_cosine(op: Operation, build: LlvmConverter) -> list[Value]:
    """`math.sincos` as two ops."""
    return [build.like(name, *op.operands, attributes=op.attributes) for name in ("math.sin", "math.cos")]
