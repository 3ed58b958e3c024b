"""The rules of the float conversions that MLIR 23 adds to nvgpu, and of its `nvgpu.rcp`."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.gpu.types import element_width
from mlir_lens.ir import Operation, Type

dialect = Dialect("nvgpu", since=23)

_EXPONENT = ir.FloatType("f8E8M0FNU")
_WIDE = (16, 32, 64)


def _elements(op: Operation) -> tuple[Type, Type]:
    return ir.element_of(op.operands[0].type), ir.element_of(op.result.type)


@dialect.verifies("nvgpu.rcp")
def is_approximate_and_flushes(op: Operation) -> Faults:
    if not (op.integer("approx") and op.integer("ftz")):
        yield "has a limitation. non-approx or non-ftz is not supported yet."
    if op.enum("rounding") != "none":
        yield f"has a limitation. {op.attributes['rounding']} is not supported yet."


@dialect.verifies("nvgpu.extf", "nvgpu.truncf")
def keeps_the_shape(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if isinstance(source, ir.VectorType) != isinstance(result, ir.VectorType):
        yield f"input and output must both be scalars or both be vectors, got {source!r} and {result!r}"
    if isinstance(source, ir.VectorType) and isinstance(result, ir.VectorType) and source.shape != result.shape:
        yield f"input and output shapes must match, got {source!r} and {result!r}"


@dialect.verifies("nvgpu.extf")
def widens_exactly(op: Operation) -> Faults:
    source, result = _elements(op)
    if (width := element_width(result)) <= element_width(source):
        yield f"result type {result!r} must be wider than operand type {source!r}"
    if width not in _WIDE:
        yield f"result type must be 16, 32, or 64 bitwidth, but got {width}"
    if source is _EXPONENT and result not in (ir.BF16, ir.F32):
        yield "expects bf16 or f32 output type when input type is e8m0."
    if op.enum("rnd") != "rn":
        yield f"expects RN rounding mode, but got {op.attributes['rnd']}"
    if op.integer("relu") and result is ir.BF16:
        yield "relu is not supported for bf16 destination"


@dialect.verifies("nvgpu.truncf")
def narrows(op: Operation) -> Faults:
    source, result = _elements(op)
    if (width := element_width(source)) <= element_width(result):
        yield f"result type {result!r} must be narrower than operand type {source!r}"
    if width not in _WIDE:
        yield f"input type must be 64/32/16 bitwidth, but got {width}"


@dialect.verifies("nvgpu.truncf")
def rounds_as_the_hardware_can(op: Operation) -> Faults:
    (source, result), rounding, got = _elements(op), op.enum("rnd"), f"but got {op.attributes['rnd']}"
    is_halved, random_bits = source is ir.F32 and result in (ir.F16, ir.BF16), op.optional_operand("random_bits")
    if result is _EXPONENT:
        if rounding not in ("rz", "rp"):
            yield f"expects RZ or RP rounding mode when result type is e8m0, {got}"
    elif rounding == "rs":
        if not is_halved:
            yield f"RS (stochastic) rounding is only supported for f32->f16/bf16, got {source!r} -> {result!r}"
        if not random_bits:
            yield "random_bits operand is required with RS rounding"
    elif is_halved:
        if rounding not in ("rn", "rz"):
            yield f"expects RN or RZ rounding mode for f32 to f16/bf16, {got}"
    elif rounding != "rn":
        is_from_double = source is ir.F64 and element_width(result) >= 16
        yield f"expects RN rounding mode{' for f64 input' if is_from_double else ''}, {got}"
    if random_bits and rounding != "rs":
        yield "random_bits can only be used with RS rounding mode"
