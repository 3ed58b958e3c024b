"""The arith and index dialects' casts."""

from mlir_lens import ir
from mlir_lens.dialects.spirv.attributes import attribute
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_SIGNED = ("arith.extsi", "arith.sitofp", "arith.index_cast", "index.casts")
_UNSIGNED = ("arith.extui", "arith.uitofp", "arith.index_castui", "index.castu")
_TO_INTEGER = {"arith.fptosi": "spirv.ConvertFToS", "arith.fptoui": "spirv.ConvertFToU"}
_ROUNDING_MODES = {"to_nearest_even": "RTE", "downward": "RTN", "upward": "RTP", "toward_zero": "RTZ"}


def _require_numbers(op: Operation) -> None:
    for type in (op.operands[0].type, op.result.type):
        element = ir.element_of(type)
        is_float_as_bits = isinstance(element, ir.FloatType) and element.width <= 8 and op.name != "arith.bitcast"
        if isinstance(type, ir.TensorType | ir.MemRefType) or is_float_as_bits:
            raise Refusal(f"SPIR-V cannot compute '{op.name}' on {type!r}")


def _source(op: Operation, build: SpirvConverter) -> Value:
    _require_numbers(op)
    return build.converted(op.operands[0])


@patterns.lowers(*_SIGNED, *_UNSIGNED)
def from_boolean(op: Operation, build: SpirvConverter) -> Value:
    if not is_boolean(op.operands[0].type):
        raise Refusal
    return build.from_boolean(_source(op, build), build.result_type(op), -1 if op.name in _SIGNED else 1)


@patterns.lowers("arith.trunci", "arith.index_cast", "arith.index_castui", "index.casts", "index.castu")
def to_boolean(op: Operation, build: SpirvConverter) -> Value:
    if not is_boolean(op.result.type):
        raise Refusal
    source = _source(op, build)
    one = build.constant(source.type, 1)
    is_odd = build.test("spirv.IEqual", build.like("spirv.BitwiseAnd", source, one, hint="bit"), one, hint="is_odd")
    return is_odd if build.policy.is_for_reading else build.from_boolean(is_odd, is_odd.type)


@patterns.lowers("arith.extsi", "arith.extui", "arith.index_castui", "index.castu")
def extend(op: Operation, build: SpirvConverter) -> Value:
    _require_numbers(op)
    is_signed = op.name in _SIGNED
    return build.resize(build.exact(op.operands[0], is_signed=is_signed), build.result_type(op), is_signed=is_signed)


@patterns.lowers("arith.trunci")
def truncate(op: Operation, build: SpirvConverter) -> Value:
    source, type = _source(op, build), build.result_type(op)
    if source.type is type:
        return build.low_bits(source, width_of(op.result.type))
    return build.resize(source, type, is_signed=True)


@patterns.lowers("arith.index_cast", "index.casts")
def signed_index(op: Operation, build: SpirvConverter) -> Value:
    _require_numbers(op)
    return build.resize(build.signed(op.operands[0]), build.result_type(op), is_signed=True)


@patterns.lowers("arith.sitofp")
def signed_to_float(op: Operation, build: SpirvConverter) -> Value:
    _require_numbers(op)
    return build.value("spirv.ConvertSToF", build.result_type(op), build.signed(op.operands[0]))


@patterns.lowers("arith.uitofp")
def unsigned_to_float(op: Operation, build: SpirvConverter) -> Value:
    source = build.low_bits(_source(op, build), width_of(op.operands[0].type))
    return build.value("spirv.ConvertUToF", build.result_type(op), source)


@patterns.lowers(*_TO_INTEGER)
def to_integer(op: Operation, build: SpirvConverter) -> Value:
    source, type = _source(op, build), build.result_type(op)
    if not is_boolean(type):
        return build.value(_TO_INTEGER[op.name], type, source)
    whole = build.value(_TO_INTEGER[op.name], ir.same_shape_as(type, ir.I32), source, hint="whole")
    return build.test("spirv.INotEqual", whole, build.constant(whole.type, 0))


@patterns.lowers("arith.extf", "arith.truncf")
def between_floats(op: Operation, build: SpirvConverter) -> Value:
    source, type = _source(op, build), build.result_type(op)
    if source.type is type:
        return source
    if (mode := op.enum("roundingmode")) and mode not in _ROUNDING_MODES:
        raise Refusal(f"SPIR-V has no rounding mode '{mode}'")
    rounding = attribute("fp_rounding_mode", _ROUNDING_MODES[mode]) if mode else None
    return build.value("spirv.FConvert", type, source, fp_rounding_mode=rounding)


def require_own_bits(op: Operation, build: SpirvConverter) -> None:
    """Of a bitcast. Types of 8 bits or fewer are all held as integers, so a cast between two of one width is none."""
    source, result = op.operands[0].type, op.result.type
    are_emulated = build.is_emulated(source), build.is_emulated(result)
    is_trivial = all(are_emulated) and (source is result or width_of(source) == width_of(result) <= 8)
    if any(are_emulated) and not is_trivial:
        raise Refusal(f"the target holds {source!r} or {result!r} in a wider type, with other bits")


@patterns.lowers("arith.bitcast")
def bitcast(op: Operation, build: SpirvConverter) -> Value:
    source, type = _source(op, build), build.result_type(op)
    require_own_bits(op, build)
    return source if source.type is type else build.value("spirv.Bitcast", type, source)
