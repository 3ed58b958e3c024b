"""The subgroup ops that every target builds from one ability: reading a value from another lane."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.analysis.uniformity.convergence import is_run_by_all
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu.group_ops import cluster_size
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import require_llvm_floats
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.gpu_rewrites.subgroup_reduce import butterfly_offsets


class Lanes(ABC):
    """Those that run one op. Each value is made where it is first asked for."""

    def __init__(self, op: Operation, build: GpuConverter) -> None:
        self.op = op
        self.build = build

    @cached_property
    def own(self) -> Value:
        return self.read_own_id()

    @cached_property
    def are_all_active(self) -> bool:
        sizes = known_sizes(self.op, "block")
        return sizes is not None and prod(sizes) % max(self.build.target.subgroup_sizes) == 0 and is_run_by_all(self.op)

    @cached_property
    def active(self) -> Value:
        """A bit for each lane."""
        return self.read_active_mask()

    @abstractmethod
    def read_own_id(self) -> Value: ...

    @abstractmethod
    def read_active_mask(self) -> Value: ...

    @abstractmethod
    def read(self, value: Value, lane: Value) -> Value:
        """What that lane has for `value`."""

    def read_within(self, width: int, value: Value, lane: Value) -> Value:
        """The lane is in the same aligned group of `width`, all of which run the op."""
        return self.read(value, lane)

    def trade(self, value: Value, offset: int) -> Value:
        """With the lane whose id differs in the bits of `offset`."""
        return self.read(value, self.build.like("llvm.xor", self.own, self.build.i32(offset), hint=f"partner{offset}"))

    def lowest(self, mask: Value) -> Value:
        first = self.build.like("llvm.intr.cttz", mask, hint="lowest", is_zero_poison=ir.FALSE)
        return self.build.resize(first, ir.I32, hint="lowest_i32")


def _require_room(build: GpuConverter, what: str, lanes: int) -> None:
    if lanes > (size := min(chip.subgroup_size for chip in build.target.chips)):
        raise Refusal(f"{what} exceeds the target's subgroup size {size}")


def check_shuffle_width(op: Operation, build: GpuConverter) -> None:
    """`opt` lowers it all the same, as mlir-opt does."""
    if build.policy.mends_upstream and (width := constant_integer(op.operand("width"))):
        _require_room(build, f"width {width}", width)


def as_ballot_result(op: Operation, build: GpuConverter, votes: Value) -> Value:
    if op.result.type not in (ir.I32, ir.I64):
        raise Refusal(f"the result of a ballot must be i32 or i64, not {op.result.type!r}")
    return build.resize(votes, op.result.type, is_signed=False)


def rotate(op: Operation, lanes: Lanes) -> Sequence[Value]:
    build, width = lanes.build, op.integer("width")
    _require_room(build, f"width {width}", width)
    ahead = build.like("llvm.add", lanes.own, build.i32(op.integer("offset")), hint="ahead")
    source = build.like("llvm.and", ahead, build.i32(width - 1), hint="source")
    if width < max(build.target.subgroup_sizes):
        first = build.like("llvm.and", lanes.own, build.i32(-width), hint="first")
        source = build.like("llvm.or", first, source, hint="source")
    return lanes.read_within(width, build.operand(op, "value"), source), build.compare(
        "ult", lanes.own, build.i32(width)
    )


def reduction_offsets(op: Operation, build: GpuConverter) -> Sequence[int]:
    if cluster_size(op):
        return butterfly_offsets(op, min(chip.subgroup_size for chip in build.target.chips))
    return butterfly_offsets(op, max(build.target.subgroup_sizes))


def reduce_by_shuffles(op: Operation, lanes: Lanes, offsets: Sequence[int]) -> Value:
    """A butterfly: each step doubles the group of lanes that hold the same partial result."""
    build, reduction = lanes.build, op.enum("op") or ""
    require_llvm_floats(op)
    total = build.operand(op, "value")
    if offsets and is_run_by_all(op) and not lanes.are_all_active:
        return _reduce_launched_lanes(lanes, reduction, total, offsets)
    for step, offset in enumerate(offsets):
        if lanes.are_all_active:
            other = lanes.trade(total, offset)
            total = combined(build, reduction, total, other, hint=f"of{2 << step}")
            continue
        has_partner, partner = _active_partner(lanes, offsets[:step], offset)
        both = combined(build, reduction, total, lanes.read(total, partner), hint="both")
        total = build.select(has_partner, both, total, hint=f"of{2 << step}")
    return total


def _reduce_launched_lanes(lanes: Lanes, reduction: str, total: Value, offsets: Sequence[int]) -> Value:
    """Only the last lanes can be missing. So a cluster's first lane gets the whole result, and the others read it."""
    build = lanes.build
    count = build.resize(build.like("llvm.intr.ctpop", lanes.active, hint="count"), ir.I32, hint="count_i32")
    for step, offset in enumerate(offsets):
        both = combined(build, reduction, total, lanes.trade(total, offset), hint="both")
        partner = build.like("llvm.xor", lanes.own, build.i32(offset), hint="opposite")
        total = build.select(
            build.compare("ult", partner, count, hint="has_partner"), both, total, hint=f"of{2 << step}"
        )
    return lanes.read(total, build.like("llvm.and", lanes.own, build.i32(~sum(offsets)), hint="first"))


def _active_partner(lanes: Lanes, joined: Sequence[int], offset: int) -> tuple[Value, Value]:
    """Whether the group to be joined has an active lane; and one such lane, which stands for it, else this one."""
    build, type = lanes.build, lanes.active.type
    first = build.like("llvm.xor", lanes.own, build.i32(offset), hint="opposite")
    if joined:
        first = build.like("llvm.and", first, build.i32(~sum(joined)), hint="group_start")
    group = build.constant(type, prod(1 + (1 << each) for each in joined), hint="group_shape")
    group = build.like("llvm.shl", group, build.resize(first, type, is_signed=False, hint="shift"), hint="group")
    present = build.like("llvm.and", group, lanes.active, hint="present")
    has_partner = build.compare("ne", present, build.constant(type, 0), hint="has_partner")
    return has_partner, build.select(has_partner, lanes.lowest(present), lanes.own, hint=f"partner{offset}")
