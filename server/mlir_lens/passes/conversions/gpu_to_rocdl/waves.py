"""The ops in which the lanes of a wavefront work together."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.conversions.gpu_common import subgroups
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.gpu_to_rocdl.threads import own_lane
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.sealing import of_release

patterns = Patterns[RocdlConverter]()

HALF = 32
_READ_WHOLE = (ir.F16, ir.BF16, ir.F32, ir.F64, ir.I16, ir.I32, ir.I64)
_READ_IN_PAIRS = (ir.F16, ir.BF16, ir.I16)


def permute(build: GpuConverter, value: Value, lane: Value) -> Value:
    """What that lane has for `value`. The hardware takes the lane as the address of a word."""
    address = build.like("llvm.shl", lane, build.i32(2), hint="address")
    words = [build.like("rocdl.ds_bpermute", address, word, hint="moved") for word in to_words(build, value)]
    return from_words(build, words, value.type)


def has_separate_halves(build: GpuConverter) -> bool:
    return any(chip.permutes_within_halves for chip in build.target.chips)


def permute_across_halves(build: GpuConverter, value: Value, lane: Value, *, is_wave_full: bool) -> Value:
    """Where `permute` cannot leave a half, it also reads a copy in which the halves have changed places."""
    if not has_separate_halves(build):
        return permute(build, value, lane)
    chip = next(chip for chip in build.target.chips if chip.permutes_within_halves)
    if build.target.chip.version < (11,) or not is_wave_full:
        unless = "" if build.target.chip.version < (11,) else ", unless all 64 are known to take part"
        raise Refusal(f"with 64 lanes on {chip.name}, a lane cannot choose one in the other half of the wave{unless}")
    words = to_words(build, value)
    swapped = [build.call_intrinsic("llvm.amdgcn.permlane64", ir.I32, word, hint="swapped") for word in words]
    own = own_lane(build)
    crossing = build.like("llvm.and", build.like("llvm.xor", lane, own, hint="apart"), build.i32(HALF), hint="crossing")
    is_near = build.compare("eq", crossing, build.i32(0), hint="is_near")
    beside = build.like("llvm.xor", lane, crossing, hint="beside")
    near, far = permute(build, value, beside), permute(build, from_words(build, swapped, value.type), beside)
    return build.select(is_near, near, far, hint="moved")


def _votes(build: GpuConverter, predicate: Value, lanes: int, hint: str) -> Value:
    """LLVM cannot select a ballot that is narrower than the wavefront."""
    return build.value("rocdl.ballot", ir.IntegerType(lanes), predicate, hint=hint)


class _Wave(subgroups.Lanes):
    def read_own_id(self) -> Value:
        return own_lane(self.build)

    def read_active_mask(self) -> Value:
        yes = self.build.constant(ir.I1, 1, hint="true")
        return _votes(self.build, yes, max(self.build.target.subgroup_sizes), "active")

    def read(self, value: Value, lane: Value) -> Value:
        return permute(self.build, value, lane)

    def read_within(self, width: int, value: Value, lane: Value) -> Value:
        if width <= HALF:
            return self.read(value, lane)
        return permute_across_halves(self.build, value, lane, is_wave_full=True)


@patterns.lowers(*of_release(23, "gpu.ballot"))
def ballot(op: Operation, build: RocdlConverter) -> Value:
    lanes = max(chip.subgroup_size for chip in build.target.chips)
    return subgroups.as_ballot_result(op, build, _votes(build, build.operand(op, "predicate"), lanes, "wave"))


@patterns.lowers("gpu.rotate")
def rotate(op: Operation, build: RocdlConverter) -> Sequence[Value]:
    return subgroups.rotate(op, _Wave(op, build))


@patterns.lowers("gpu.subgroup_reduce")
def reduce_by_shuffles(op: Operation, build: RocdlConverter) -> Value:
    wave, offsets = _Wave(op, build), subgroups.reduction_offsets(op, build)
    if HALF not in offsets or (build.target.subgroup_sizes == {2 * HALF} and not has_separate_halves(build)):
        return subgroups.reduce_by_shuffles(op, wave, offsets)
    if offsets[0] == 1:
        return _join_halves(op, wave, subgroups.reduce_by_shuffles(op, wave, offsets[:-1]))
    if not has_separate_halves(build):
        return subgroups.reduce_by_shuffles(op, wave, offsets)
    total = subgroups.reduce_by_shuffles(op, wave, offsets[:-1])
    opposite = build.like("llvm.xor", wave.own, build.i32(HALF), hint="opposite")
    other = permute_across_halves(build, total, opposite, is_wave_full=wave.are_all_active)
    return combined(build, op.enum("op") or "", total, other, hint="joined")


def _join_halves(op: Operation, wave: _Wave, total: Value) -> Value:
    """Each half has its own total, and the first and the last active lane tell whether there are two."""
    build = wave.build
    zeros = build.like("llvm.intr.ctlz", wave.active, hint="zeros", is_zero_poison=ir.FALSE)
    first = wave.lowest(wave.active)
    last = build.like("llvm.sub", build.i32(2 * HALF - 1), build.resize(zeros, ir.I32, hint="zeros_i32"), hint="last")
    has_both = build.compare("uge", build.like("llvm.xor", first, last, hint="apart"), build.i32(HALF), hint="has_both")
    low, high = (read_lane(build, total, lane) for lane in (first, last))
    return build.select(has_both, combined(build, op.enum("op") or "", low, high, hint="both"), total, hint="of64")


def _is_read_whole(type: Type) -> bool:
    if isinstance(type, ir.VectorType):
        return type.element is ir.I32 or (type.element in _READ_IN_PAIRS and type.element_count == 2)
    return type in _READ_WHOLE or llvm.is_pointer(type)


@patterns.lowers("gpu.subgroup_broadcast")
def broadcast(op: Operation, build: RocdlConverter) -> Value:
    return read_lane(build, *build.all_converted(op.operands))


def read_lane(build: GpuConverter, value: Value, *lane: Value) -> Value:
    """What one lane, the same for all, has for `value`. Without one, the first active lane."""

    def read(part: Value) -> Value:
        return build.value("rocdl.readlane" if lane else "rocdl.readfirstlane", part.type, part, *lane, hint="moved")

    if _is_read_whole(value.type):
        return read(value)
    return from_words(build, [read(word) for word in to_words(build, value)], value.type)
