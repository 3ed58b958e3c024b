"""The ops in which the lanes of a wavefront work together."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common import subgroups
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.gpu_to_rocdl.threads import own_lane
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[RocdlConverter]()

_READ_WHOLE = (ir.F16, ir.BF16, ir.F32, ir.F64, ir.I16, ir.I32, ir.I64)
_READ_IN_PAIRS = (ir.F16, ir.BF16, ir.I16)


def permute(build: GpuConverter, value: Value, lane: Value) -> Value:
    """What that lane has for `value`. The hardware takes the lane as the address of a word."""
    address = build.like("llvm.shl", lane, build.i32(2), hint="address")
    words = [build.like("rocdl.ds_bpermute", address, word, hint="moved") for word in to_words(build, value)]
    return from_words(build, words, value.type)


def _votes(build: GpuConverter, predicate: Value, hint: str) -> Value:
    """LLVM cannot select a ballot that is narrower than the wavefront."""
    return build.value("rocdl.ballot", ir.IntegerType(build.chip.subgroup_size), predicate, hint=hint)


class _Wave(subgroups.Lanes):
    def read_own_id(self) -> Value:
        return own_lane(self.build)

    def read_active_mask(self) -> Value:
        return _votes(self.build, self.build.constant(ir.I1, 1, hint="true"), "active")

    def read(self, value: Value, lane: Value) -> Value:
        return permute(self.build, value, lane)


@patterns.lowers("gpu.ballot")
def ballot(op: Operation, build: RocdlConverter) -> Value:
    return subgroups.as_ballot_result(op, build, _votes(build, build.operand(op, "predicate"), "wave"))


@patterns.lowers("gpu.rotate")
def rotate(op: Operation, build: RocdlConverter) -> Sequence[Value]:
    return subgroups.rotate(op, _Wave(op, build))


@patterns.lowers("gpu.subgroup_reduce")
def reduce_by_shuffles(op: Operation, build: RocdlConverter) -> Value:
    return subgroups.reduce_by_shuffles(op, _Wave(op, build))


def _is_read_whole(type: Type) -> bool:
    if isinstance(type, ir.VectorType):
        return type.element is ir.I32 or (type.element in _READ_IN_PAIRS and type.element_count == 2)
    return type in _READ_WHOLE or llvm.is_pointer(type)


@patterns.lowers("gpu.subgroup_broadcast")
def broadcast(op: Operation, build: RocdlConverter) -> Value:
    value, *lane = build.all_converted(op.operands)

    def read(part: Value) -> Value:
        return build.value("rocdl.readlane" if lane else "rocdl.readfirstlane", part.type, part, *lane, hint="moved")

    if _is_read_whole(value.type):
        return read(value)
    return from_words(build, [read(word) for word in to_words(build, value)], value.type)
