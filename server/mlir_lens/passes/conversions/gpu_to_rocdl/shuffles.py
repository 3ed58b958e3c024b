"""`gpu.shuffle`."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.subgroups import check_shuffle_width
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.gpu_to_rocdl.threads import own_lane
from mlir_lens.passes.conversions.gpu_to_rocdl.waves import (
    HALF,
    has_separate_halves,
    permute,
    permute_across_halves,
    read_lane,
)
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[RocdlConverter]()

_STEPS = {"up": "llvm.sub", "down": "llvm.add", "xor": "llvm.xor"}
_WIDEST_WAVE = 64
_SWIZZLED_LANES = 32
_SWIZZLE_XOR_SHIFT = 10
_CHIP_WITH_ROW_SWAPS = (9, 5, 0)


def _swizzle(build: RocdlConverter, word: Value, offset: int) -> Value:
    pattern = build.i32(offset << _SWIZZLE_XOR_SHIFT | _SWIZZLED_LANES - 1, hint="pattern")
    return build.like("rocdl.ds_swizzle", word, pattern, hint="moved")


def _swap_rows(build: RocdlConverter, word: Value, offset: int) -> Value:
    """One of the two results is the lane's own word."""
    name, type = f"rocdl.permlane{offset}.swap", llvm.struct(ir.I32, ir.I32)
    pair = build.value(name, type, word, word, hint="pair", fi=ir.FALSE, boundControl=ir.FALSE)
    first, second = build.extract_value(pair, 0, hint="first"), build.extract_value(pair, 1, hint="second")
    return build.select(build.compare("eq", first, word, hint="is_own"), second, first, hint="moved")


@patterns.lowers("gpu.shuffle")
def fixed_trade(op: Operation, build: RocdlConverter) -> Sequence[Value]:
    """A constant `xor` over the whole wavefront needs no addresses."""
    check_shuffle_width(op, build)
    offset, width = map(constant_integer, op.operands[1:])
    if op.enum("mode") != "xor" or offset is None or width != _WIDEST_WAVE:
        raise Refusal
    swaps_rows = offset in (16, 32) and all(chip.version == _CHIP_WITH_ROW_SWAPS for chip in build.target.chips)
    if not swaps_rows and not 0 <= offset < _SWIZZLED_LANES:
        raise Refusal
    value = build.operand(op, "value")
    words = [(_swap_rows if swaps_rows else _swizzle)(build, word, offset) for word in to_words(build, value)]
    moved = from_words(build, words, value.type)
    return moved, build.constant(ir.I1, 1, hint="valid") if build.needs(op.results[1]) else op.results[1]


def _has_regular_width(op: Operation, build: RocdlConverter) -> bool:
    """Whether it is known to be a power of two."""
    return op.origin in build.target.even_reductions or (constant_integer(op.operand("width")) or 0).bit_count() == 1


def _end_of_group(build: RocdlConverter, lane: Value, width: Value) -> Value:
    """As mlir-opt finds it, which is right only for a power of two."""
    group_mask = build.like("llvm.sub", build.i32(0), width, hint="group_mask")
    return build.like("llvm.and", build.like("llvm.add", lane, width, hint="ahead"), group_mask, hint="end")


def _is_within(op: Operation, build: RocdlConverter, lane: Value, wanted: Value, width: Value) -> Value:
    """As in mlir-opt's lowering, the lanes past the first group form further ones, aligned to a power of two."""
    if known := constant_integer(op.operand("width")):
        group_mask = build.i32(-1 << (known - 1).bit_length(), hint="group_mask")
    else:
        last = build.like("llvm.sub", width, build.i32(1), hint="last")
        zeros = build.like("llvm.intr.ctlz", last, hint="zeros", is_zero_poison=ir.FALSE)
        bits = build.like("llvm.sub", build.i32(ir.I32.width), zeros, hint="lane_bits")
        group_mask = build.like("llvm.shl", build.i32(-1), bits, hint="group_mask")
    first = build.like("llvm.and", lane, group_mask, hint="first")
    return build.compare("ult", build.like("llvm.sub", wanted, first, hint="in_group"), width, hint="valid")


def _stays_in_its_half(op: Operation, build: RocdlConverter) -> bool:
    offset, width = map(constant_integer, op.operands[1:])
    is_near = op.enum("mode") == "xor" and offset in range(HALF)
    return is_near or width in range(HALF + 1) or op.origin in build.target.block_reductions


def _spans_the_wave(width: Value) -> bool:
    """All the lanes of a shuffle's width must run it."""
    while isinstance(op := width.owner, Operation) and op.name in ("arith.index_cast", "arith.index_castui"):
        width = op.operands[0]
    return constant_integer(width) == _WIDEST_WAVE or (isinstance(op, Operation) and op.name == "gpu.subgroup_size")


@patterns.lowers("gpu.shuffle")
def shuffle(op: Operation, build: RocdlConverter) -> Sequence[Value]:
    check_shuffle_width(op, build)
    value, offset, width = build.all_converted(op.operands)
    lane, mode = own_lane(build), op.enum("mode") or ""
    # mlir-opt's test has no lower limit. That shows only in the flag, since an invalid lane may get any value.
    needs_lower_limit = mode == "up" and build.needs(op.results[1])
    end = _end_of_group(build, lane, width) if _has_regular_width(op, build) and not needs_lower_limit else None
    wanted = build.like(_STEPS[mode], lane, offset, hint="wanted") if mode in _STEPS else offset
    is_valid = build.compare("slt", wanted, end, hint="valid") if end else _is_within(op, build, lane, wanted, width)
    if _stays_in_its_half(op, build) or not has_separate_halves(build):
        return permute(build, value, build.select(is_valid, wanted, lane, hint="source")), is_valid
    if mode == "idx" and constant_integer(op.operand("offset")) in range(_WIDEST_WAVE):
        return build.select(is_valid, read_lane(build, value, offset), value), is_valid
    source = build.select(is_valid, wanted, lane, hint="source")
    return permute_across_halves(build, value, source, is_wave_full=_spans_the_wave(op.operand("width"))), is_valid
