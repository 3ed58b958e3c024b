"""The ops that move values between lanes."""

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import require_chip
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import bit_count, from_words, to_words
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[GpuConverter]()

_DPP_CONTROLS = {
    "row_shl": 0x100,
    "row_shr": 0x110,
    "row_ror": 0x120,
    "wave_shl": 0x130,
    "wave_rol": 0x134,
    "wave_shr": 0x138,
    "wave_ror": 0x13C,
    "row_mirror": 0x140,
    "row_half_mirror": 0x141,
    "row_bcast_15": 0x142,
    "row_bcast_31": 0x143,
}


def _dpp_control(op: Operation) -> int:
    argument = op.attributes.get("permArgument")
    if isinstance(argument, ir.ArrayAttr):
        return sum(lane << 2 * at for at, lane in enumerate(integer_items(argument)))
    return _DPP_CONTROLS[op.enum("kind") or ""] + (argument.value if isinstance(argument, ir.IntegerAttr) else 0)


def _in_a_word(build: GpuConverter, value: Value) -> Value:
    """mlir-opt leaves the rest of the word undefined."""
    bits = ir.IntegerType(bit_count(value.type))
    if 32 % bits.width or build.policy.mends_upstream:
        return to_words(build, value)[0]
    part, parts = build.bitcast(value, bits), build.undef(VectorType((32 // bits.width,), bits))
    return build.bitcast(build.insert_element(parts, part, build.i32(0)), ir.I32, hint="word")


@patterns.lowers("amdgpu.dpp")
def data_parallel_move(op: Operation, build: GpuConverter) -> Value:
    operands = build.all_converted(op.operands)
    type = operands[0].type
    is_narrow = bit_count(type) < 32
    source, old = (_in_a_word(build, each) if is_narrow else each for each in reversed(operands))
    moved = build.like(
        "rocdl.update.dpp",
        old,
        source,
        dppCtrl=_dpp_control(op),
        rowMask=op.integer("row_mask"),
        bankMask=op.integer("bank_mask"),
        boundCtrl=op.attributes.get("bound_ctrl", ir.FALSE),
    )
    return from_words(build, [moved], type) if is_narrow else moved


@patterns.lowers("amdgpu.swizzle_bitmode")
def swizzle(op: Operation, build: GpuConverter) -> Value:
    source = build.operand(op, "src")
    given = to_words(build, source)
    masks = build.i32(op.integer("and_mask") | op.integer("or_mask") << 5 | op.integer("xor_mask") << 10, hint="masks")
    words = [build.like("rocdl.ds_swizzle", word, masks, hint="swizzled") for word in given]
    return from_words(build, words, source.type)


@patterns.lowers("amdgpu.permlane_swap")
def swap_rows(op: Operation, build: GpuConverter) -> Value:
    require_chip(op, build, "gfx950")
    source, name = build.operand(op, "src"), f"rocdl.permlane{op.integer('row_length')}.swap"
    flags = {
        "fi": op.attributes.get("fetch_inactive", ir.FALSE),
        "boundControl": op.attributes.get("bound_ctrl", ir.FALSE),
    }
    words = []
    for word in to_words(build, source):
        pair = build.value(name, llvm.struct(ir.I32, ir.I32), word, word, attributes=flags, hint="pair")
        first, second = (build.extract_value(pair, at) for at in range(2))
        # One of the two is the lane's own word.
        words.append(build.select(build.compare("eq", first, word, hint="own"), second, first, hint="swapped"))
    return from_words(build, words, source.type)
