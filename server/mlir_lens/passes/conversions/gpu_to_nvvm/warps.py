"""The ops in which the lanes of a warp work together."""

from collections.abc import Sequence
from functools import cache, cached_property

from mlir_lens import ir
from mlir_lens.analysis.uniformity.convergence import is_run_by_all
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu.group_ops import cluster_size, cluster_stride
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common import subgroups
from mlir_lens.passes.conversions.gpu_common.barriers import SCOPED_BARRIER, scope_of
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, value_range
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.sealing import of_release
from mlir_lens.targets import features

patterns = Patterns[NvvmConverter]()

_WARP_SIZE = 32
_INTEGER_REDUX = {
    **{kind: kind for kind in ("add", "and", "or", "xor")},
    **{"minsi": "min", "maxsi": "max", "minui": "umin", "maxui": "umax"},
}
_FLOAT_REDUX = {"minnumf": "fmin", "maxnumf": "fmax", "minimumf": "fmin", "maximumf": "fmax"}


class _Warp(subgroups.Lanes):
    def read_own_id(self) -> Value:
        known = value_range(self.build, 0, _WARP_SIZE)
        return self.build.value("nvvm.read.ptx.sreg.laneid", ir.I32, hint="lane", range=known)

    def read_active_mask(self) -> Value:
        if not is_run_by_all(self.op):
            return self.build.call_intrinsic("llvm.nvvm.activemask", ir.I32, hint="active")
        everyone = self.build.i32(-1, hint="all")
        if self.are_all_active:
            return everyone
        yes = self.build.constant(ir.I1, 1, hint="true")
        return self.build.value("nvvm.vote.sync", ir.I32, everyone, yes, hint="active", kind="ballot")

    @cached_property
    def _last_lane(self) -> Value:
        return self.build.i32(_WARP_SIZE - 1, hint="clamp")

    def _shuffle(self, kind: str, value: Value, offset: Value) -> Value:
        build, mask, clamp = self.build, self.active, self._last_lane
        moved = [
            build.value("nvvm.shfl.sync", word.type, mask, word, offset, clamp, hint="moved", kind=kind)
            for word in _to_registers(build, value)
        ]
        return from_words(build, moved, value.type)

    def read(self, value: Value, lane: Value) -> Value:
        return self._shuffle("idx", value, lane)

    def trade(self, value: Value, offset: int) -> Value:
        return self._shuffle("bfly", value, self.build.i32(offset))


def _to_registers(build: GpuConverter, value: Value) -> list[Value]:
    return [value] if value.type is ir.F32 else to_words(build, value)


def _members(op: Operation, build: NvvmConverter) -> Value:
    """The lanes to wait for. Those that a block does not fill may be named too."""
    return build.i32(-1, hint="all") if is_run_by_all(op) else _Warp(op, build).active


def _mask_and_clamp(op: Operation, build: NvvmConverter, width: Value) -> tuple[Value, Value]:
    """The lanes that take part, and the last one that may be read; or the first one, when shuffling up."""
    one = cache(lambda: build.i32(1))
    build.leave_unused(one)
    everyone = build.i32(-1, hint="all")
    idle = build.like("llvm.sub", build.i32(_WARP_SIZE), width, hint="idle")
    mask = build.like("llvm.lshr", everyone, idle, hint="mask")
    if op.enum("mode") != "up":
        return mask, build.like("llvm.sub", width, one(), hint="clamp")
    # mlir-opt always passes the count of idle lanes, which is right only where it is 0.
    return mask, idle if constant_integer(op.operand("width")) == _WARP_SIZE else build.i32(0, hint="clamp")


@patterns.lowers("gpu.shuffle")
def shuffle(op: Operation, build: NvvmConverter) -> Sequence[Value]:
    subgroups.check_shuffle_width(op, build)
    value, offset, width = build.all_converted(op.operands)
    words = _to_registers(build, value)
    (mask, clamp), kind = _mask_and_clamp(op, build, width), "bfly" if op.enum("mode") == "xor" else op.enum("mode")
    has_flag = bool(op.results[1].users)
    received = [
        build.value(
            "nvvm.shfl.sync",
            llvm.struct(word.type, ir.I1) if has_flag else word.type,
            *(mask, word, offset, clamp),
            hint="pair" if has_flag else "moved",
            kind=kind,
            return_value_and_is_valid=has_flag,
        )
        for word in words
    ]
    moved = [build.extract_value(pair, 0, hint="moved") for pair in received] if has_flag else received
    result = from_words(build, moved, value.type)
    if not has_flag:
        return result, op.results[1]
    return result, build.extract_value(received[0], 1)


@patterns.lowers(*of_release(23, "gpu.ballot"))
def ballot(op: Operation, build: NvvmConverter) -> Value:
    mask = _members(op, build)
    votes = build.value("nvvm.vote.sync", ir.I32, mask, build.operand(op, "predicate"), hint="i32", kind="ballot")
    return subgroups.as_ballot_result(op, build, votes)


@patterns.lowers("gpu.rotate")
def rotate(op: Operation, build: NvvmConverter) -> Sequence[Value]:
    return subgroups.rotate(op, _Warp(op, build))


@patterns.lowers("gpu.subgroup_broadcast")
def broadcast(op: Operation, build: NvvmConverter) -> Value:
    warp, lane = _Warp(op, build), op.optional_operand("lane")
    return warp.read(build.operand(op, "src"), build.converted(lane) if lane else warp.lowest(warp.active))


@patterns.lowers("gpu.subgroup_reduce")
def redux(op: Operation, build: NvvmConverter) -> Value:
    reduction, type = op.enum("op") or "", op.result.type
    if type is ir.F32 and all(map(features.FLOAT_REDUX.is_met_by, build.target.chips)):
        kind = _FLOAT_REDUX.get(reduction)
    else:
        has_redux = build.target.is_redux_promised or features.sm(80).is_met_by(build.target.chip)
        kind = _INTEGER_REDUX.get(reduction) if type is ir.I32 and has_redux else None
    if kind is None or (cluster_size(op) or _WARP_SIZE, cluster_stride(op)) != (_WARP_SIZE, 1):
        raise Refusal
    mask = _members(op, build)
    keeps_nan = ir.TRUE if reduction in ("minimumf", "maximumf") else ir.FALSE
    return build.value("nvvm.redux.sync", type, build.operand(op, "value"), mask, kind=kind, nan=keeps_nan)


@patterns.lowers("gpu.subgroup_reduce")
def reduce_by_shuffles(op: Operation, build: NvvmConverter) -> Value:
    return subgroups.reduce_by_shuffles(op, _Warp(op, build), subgroups.reduction_offsets(op, build))


@patterns.lowers(*SCOPED_BARRIER)
def scoped_barrier(op: Operation, build: NvvmConverter) -> Operation:
    scope = scope_of(op, "subgroup", "workgroup", "cluster")
    if scope == "subgroup":
        return build.op("nvvm.bar.warp.sync", [build.i32(-1, hint="mask")])
    if scope == "workgroup":
        return build.op("nvvm.barrier0")
    build.op("nvvm.cluster.arrive")
    return build.op("nvvm.cluster.wait")
