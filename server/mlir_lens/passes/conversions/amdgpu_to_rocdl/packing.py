"""Conversions to and from the small floats that are packed into a word."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import OCP_FORMATS, byte_float_name, require_chip
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[GpuConverter]()

_SCALED_FORMATS = {**OCP_FORMATS, "f4E2M1FN": "fp4"}


def _padded(build: GpuConverter, value: Value, count: int, filler: str) -> Value:
    """A vector of `count` elements that starts with the value's. `filler` is the op that gives the others."""
    type = VectorType((count,), ir.element_of(value.type))
    if value.type is type:
        return value
    padded = build.value(filler, type, hint="padded")
    if not isinstance(value.type, VectorType):
        return build.insert_element(padded, value, build.i32(0), hint="padded")
    for at in range(value.type.element_count):
        position = build.i32(at)
        padded = build.insert_element(padded, build.extract_element(value, position), position, hint="padded")
    return padded


def _existing(op: Operation, build: GpuConverter, type: Type, filler: str) -> Value:
    given = op.optional_operand("existing")
    return build.bitcast(build.converted(given), type, hint="old") if given else build.value(filler, type, hint="old")


@patterns.lowers("amdgpu.ext_packed_fp8")
def extend(op: Operation, build: GpuConverter) -> Value:
    format, type = byte_float_name(ir.element_of(op.operands[0].type), build), op.result.type
    word = build.bitcast(_padded(build, build.operand(op, "source"), 4, "llvm.mlir.undef"), ir.I32, hint="word")
    if isinstance(type, VectorType):
        return build.value(f"rocdl.cvt.pk.f32.{format}", type, word, wordSel=op.integer("index"))
    return build.value(f"rocdl.cvt.f32.{format}", type, word, byteSel=op.integer("index"))


@patterns.lowers("amdgpu.packed_trunc_2xfp8")
def truncate_pair(op: Operation, build: GpuConverter) -> Value:
    format = byte_float_name(ir.element_of(op.result.type), build)
    pair = op.operand("sourceA"), op.optional_operand("sourceB") or build.undef(ir.F32)
    old, half = _existing(op, build, ir.I32, "llvm.mlir.undef"), op.integer("wordIndex")
    word = build.like(f"rocdl.cvt.pk.{format}.f32", *pair, old, wordSel=half, hint="word")
    return build.bitcast(word, build.result_type(op))


@patterns.lowers("amdgpu.packed_stoch_round_fp8")
def round_stochastically(op: Operation, build: GpuConverter) -> Value:
    format = byte_float_name(ir.element_of(op.result.type), build)
    old, byte = _existing(op, build, ir.I32, "llvm.mlir.undef"), op.integer("storeIndex")
    word = build.like(f"rocdl.cvt.sr.{format}.f32", *op.operands[:2], old, byteSel=byte, hint="word")
    return build.bitcast(word, build.result_type(op))


def _scaled_conversion(op: Operation, build: GpuConverter, name: str, type: Type, *operands: Value) -> Value:
    """Each of these instructions has one attribute, which selects a part of the word."""
    require_chip(op, build, "gfx950", below="gfx1000")
    name = f"rocdl.cvt.scalef32.pk.{name}"
    (selector,) = build.context.kind(name).inherent
    return build.value(name, type, *operands, attributes={selector: op.integer("index")})


@patterns.lowers("amdgpu.scaled_ext_packed")
def extend_scaled(op: Operation, build: GpuConverter) -> Value:
    narrow, type = ir.element_of(op.operands[0].type), op.result.type
    packed = _padded(build, build.operand(op, "source"), 32 // ir.bit_width(narrow), "llvm.mlir.zero")
    name = f"{ir.element_of(type)}.{_SCALED_FORMATS[str(narrow)]}"
    return _scaled_conversion(op, build, name, type, build.bitcast(packed, ir.I32, hint="word"), op.operand("scale"))


@patterns.lowers("amdgpu.packed_scaled_trunc")
def truncate_scaled(op: Operation, build: GpuConverter) -> Value:
    wide, format = ir.element_of(op.operands[0].type), _SCALED_FORMATS[str(ir.element_of(op.result.type))]
    old = _existing(op, build, ir.I32 if format == "fp4" else VectorType((2,), ir.I16), "llvm.mlir.zero")
    if (pair := op.operands[0]).typed(VectorType).element_count == 1:
        first = build.i32(0)
        element, zeros = build.extract_element(pair, first), build.zero(VectorType((2,), wide), hint="padded")
        pair = build.insert_element(zeros, element, first, hint="padded")
    sources = [build.extract_element(pair, at) for at in [build.i32(0), build.i32(1)]] if wide is ir.F32 else [pair]
    word = _scaled_conversion(op, build, f"{format}.{wide}", old.type, old, *sources, op.operand("scale"))
    return build.bitcast(word, build.result_type(op))
