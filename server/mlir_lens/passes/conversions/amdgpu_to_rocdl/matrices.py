"""Matrix multiplications. An instruction's name is made of its result type, its sizes and its factors' types."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import byte_float_name, is_at_least, require_chip
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import bit_count, to_words
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[GpuConverter]()

_SCALED_FORMATS = ("f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN")
"""In the order of their codes."""
_FIRST_BEYOND_CDNA = "gfx1000"


def _elements(op: Operation) -> list[Type]:
    """Of the two factors and the sum."""
    return [ir.element_of(type) for type in op.operand_types[:3]]


def _sizes(op: Operation) -> str:
    return "x".join(str(op.integer(name)) for name in "mnk")


def _instruction(op: Operation, build: GpuConverter, name: str) -> str:
    if build.context.definition(name):
        return name
    left, right, sum = _elements(op)
    raise Refusal(f"no instruction adds a {_sizes(op)} product of {left!r} and {right!r} to {sum!r}")


def _as_integers(build: GpuConverter, value: Value) -> Value:
    is_bf16 = ir.element_of(value.type) is ir.BF16
    return build.bitcast(value, ir.same_shape_as(value.type, ir.I16), hint="bits") if is_bf16 else value


def _packed(build: GpuConverter, factor: Value, *, widest_scalar: int, keeps_bf16: bool) -> Value:
    """Elements of a byte or less go as one integer, or as words."""
    value = build.converted(factor)
    if ir.bit_width(ir.element_of(value.type)) > 8:
        return value if keeps_bf16 else _as_integers(build, value)
    if (bits := bit_count(value.type)) > widest_scalar:
        return build.bitcast(value, VectorType((bits // 32,), ir.I32), hint="words")
    whole = build.bitcast(value, ir.IntegerType(bits), hint="bits")
    return build.resize(whole, ir.IntegerType(max(bits, 32)), is_signed=False, hint="bits")


def _mfma_operands(op: Operation, build: GpuConverter, *, keeps_bf16: bool = False) -> list[Value]:
    factors = [_packed(build, each, widest_scalar=64, keeps_bf16=keeps_bf16) for each in op.operands[:2]]
    return [*factors, build.converted(op.operands[2])]


def _bits_per_lane(op: Operation) -> int:
    return bit_count(op.operands[0].type)


def _mfma_suffix(op: Operation, build: GpuConverter) -> tuple[str, str]:
    """The end of the instruction's name, and the first chip that has it."""
    (left, right, _), bits = _elements(op), _bits_per_lane(op)
    if left is ir.F32:
        return (".xf32", "gfx942") if "reducePrecision" in op.attributes else ("f32", "gfx908")
    if left is ir.F64:
        return "f64", "gfx90a"
    if isinstance(left, ir.FloatType) and left.width <= 8:
        return f".{byte_float_name(left, build)}.{byte_float_name(right, build)}", "gfx942"
    name = "i8" if isinstance(left, ir.IntegerType) else str(left)
    if bits > 64:
        return f".{name}", "gfx950"
    if bits == 64 and left is not ir.F16:
        return ("bf16.1k", "gfx90a") if left is ir.BF16 else (".i8", "gfx942")
    return name, "gfx908"


@patterns.lowers("amdgpu.scaled_mfma")
def scaled_product(op: Operation, build: GpuConverter) -> Value:
    """An `amdgpu.mfma` has no scales, and passes zeros."""
    require_chip(op, build, "gfx950", below=_FIRST_BEYOND_CDNA)
    name = _instruction(op, build, f"rocdl.mfma.scale.f32.{_sizes(op)}.f8f6f4")
    operands, is_scaled = _mfma_operands(op, build), op.name == "amdgpu.scaled_mfma"
    selectors = (
        [build.i32(op.integer(f"scalesIdx{side}"), hint="byte") for side in "AB"] if is_scaled else [build.i32(0)]
    )
    formats = [build.i32(_SCALED_FORMATS.index(str(element)), hint="format") for element in _elements(op)[:2]]
    scales = [] if is_scaled else selectors * 4
    for side, byte in zip("AB", selectors, strict=True) if is_scaled else ():
        scales += [byte, *to_words(build, build.operand(op, f"scales{side}"))]
    return build.value(name, op.result.type, *operands, *formats, *scales)


@patterns.lowers("amdgpu.mfma")
def mfma(op: Operation, build: GpuConverter) -> Value:
    if all(str(element) in _SCALED_FORMATS for element in _elements(op)[:2]) and _bits_per_lane(op) > 64:
        if op.integer("cbsz") or op.integer("abid") or op.enum("blgp") not in (None, "none"):
            raise Refusal("the instructions for these small floats cannot permute lanes")
        return scaled_product(op, build)
    suffix, least = _mfma_suffix(op, build)
    require_chip(op, build, least, below=_FIRST_BEYOND_CDNA)
    negations = sum((f"negate{operand}" in op.attributes) << at for at, operand in enumerate("ABC"))
    if negations:
        require_chip(op, build, "gfx942")
    type = build.result_type(op)
    name = _instruction(op, build, f"rocdl.mfma.{ir.element_of(type)}.{_sizes(op)}{suffix}")
    controls = {
        "cbsz": op.integer("cbsz"),
        "abid": op.integer("abid"),
        "blgp": build.enum_number("#amdgpu.mfma_perm_b", op.enum("blgp") or "none") | negations,
    }
    operands = _mfma_operands(op, build, keeps_bf16=suffix == ".bf16")
    return build.value(name, type, *operands, *(build.i32(number, hint=hint) for hint, number in controls.items()))


@patterns.lowers("amdgpu.sparse_mfma")
def sparse_mfma(op: Operation, build: GpuConverter) -> Value:
    require_chip(op, build, "gfx950" if _bits_per_lane(op) > 64 else "gfx942", below=_FIRST_BEYOND_CDNA)
    left, right, sum = _elements(op)
    is_byte_float = isinstance(left, ir.FloatType) and left.width == 8
    suffix = f"{byte_float_name(left, build)}.{byte_float_name(right, build)}" if is_byte_float else left
    name = _instruction(op, build, f"rocdl.smfmac.{sum}.{_sizes(op)}.{suffix}")
    # mlir-opt keeps bf16 for all of gfx950's instructions, though LLVM takes it only for the wide ones.
    keeps_bf16 = _bits_per_lane(op) > 64 if build.policy.mends_upstream else is_at_least(build, "gfx950")
    factors = [_packed(build, each, widest_scalar=32, keeps_bf16=keeps_bf16) for each in op.operands[:2]]
    positions = build.bitcast(op.operand("sparseIdx"), ir.I32, hint="positions")
    controls = [build.i32(op.integer(control), hint=control) for control in ("cbsz", "abid")]
    return build.value(name, op.result.type, *factors, op.operand("destC"), positions, *controls)


def _wmma_suffix(op: Operation, build: GpuConverter) -> str:
    left, right, _ = _elements(op)
    if isinstance(left, ir.IntegerType):
        return f"iu{left.width}"
    return f"{byte_float_name(left, build)}_{byte_float_name(right, build)}" if ir.bit_width(left) <= 8 else str(left)


def _wmma_flags(op: Operation) -> dict[str, ir.IntegerAttr]:
    flags = {"clamp": "clamp" in op.attributes, "opsel": bool(op.integer("subwordOffset"))}
    for side, element in zip("AB", _elements(op), strict=False):
        if isinstance(element, ir.IntegerType):
            flags[f"sign{side}"] = element.sign == "s" if element.sign else f"unsigned{side}" not in op.attributes
    return {name: ir.IntegerAttr(flag, ir.I1) for name, flag in flags.items()}


@patterns.lowers("amdgpu.wmma")
def wmma(op: Operation, build: GpuConverter) -> Value:
    type, suffix = build.result_type(op), _wmma_suffix(op, build)
    is_deep_iu4 = suffix == "iu4" and op.integer("k") == 32
    is_newest = op.integer("k") != 16 and not is_deep_iu4
    if is_newest:
        require_chip(op, build, "gfx1250")
    else:
        require_chip(op, build, "gfx1200" if is_deep_iu4 else "gfx1100", below="gfx1250")
    if op.integer("subwordOffset"):
        require_chip(op, build, "gfx1100", below="gfx1200")
    name = _instruction(op, build, f"rocdl.wmma.{ir.element_of(type)}.{_sizes(op)}.{suffix}")
    factors = [_packed(build, each, widest_scalar=32, keeps_bf16=is_newest) for each in op.operands[:2]]
    sum = build.operand(op, "destC")
    flags = {key: flag for key, flag in _wmma_flags(op).items() if key in build.context.kind(name).inherent}
    product = build.like(name, *factors, sum if is_newest else _as_integers(build, sum), attributes=flags)
    return build.bitcast(product, type)
