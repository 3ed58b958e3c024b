"""`gpu.subgroup_reduce` as a butterfly of `gpu.shuffle`s."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.gpu.group_ops import cluster_size, cluster_stride
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.gpu_rewrites import ids
from mlir_lens.passes.transforms.gpu_rewrites.shuffles import lane_numbers, shuffle

_WARP = 32


def butterfly_offsets(op: Operation, subgroup_size: int) -> Sequence[int]:
    """The bits in which the ids of a cluster's lanes differ."""
    size, stride = cluster_size(op) or subgroup_size, cluster_stride(op)
    if size * stride > subgroup_size:
        cluster = f"cluster size {size}" + f" with stride {stride}" * (stride > 1)
        raise Refusal(f"{cluster} exceeds the target's subgroup size {subgroup_size}")
    return [stride << step for step in range(size.bit_length() - 1)]


def expand(op: Operation, build: Builder, subgroup_size: int) -> Value:
    """All lanes of the subgroup must be active."""
    total, offsets = op.operands[0], butterfly_offsets(op, subgroup_size)
    numbers = lane_numbers(build, [*offsets, subgroup_size] if offsets else [])
    for step, offset in enumerate(offsets):
        other, _ = shuffle(build, "xor", total, numbers[offset], numbers[subgroup_size], hint=f"other{offset}")
        total = combined(build, op.enum("op") or "", total, other, hint=f"of{2 << step}")
    return total


def expand_for_any_block(op: Operation, build: Builder, subgroup_size: int | None) -> Value:
    """All the lanes that the block has in the subgroup must be active. An unknown size may be up to 64.

    Where partners are missing, only the first lane of a cluster gets the whole result, so the others read it there.
    """
    total, offsets, reduction = op.operands[0], butterfly_offsets(op, subgroup_size or _WARP), op.enum("op") or ""
    if not offsets:
        return total
    lanes, numbers = _launched_lanes(build), lane_numbers(build, offsets)
    for step, offset in enumerate(offsets):
        other, has_partner = shuffle(build, "xor", total, numbers[offset], lanes, hint=f"other{offset}")
        both = combined(build, reduction, total, other, hint="both")
        total = build.value("arith.select", total.type, has_partner, both, total, hint=f"of{2 << step}")
    if cluster_size(op):
        lane = build.value("arith.index_cast", ir.I32, build.value("gpu.lane_id", ir.INDEX, hint="lane"), hint="own")
        first = build.like("arith.andi", lane, *lane_numbers(build, [~sum(offsets)]).values(), hint="first")
        return shuffle(build, "idx", total, first, lanes, hint="whole")[0]
    zero = lane_numbers(build, [0])[0]
    low = shuffle(build, "idx", total, zero, lanes, hint="low")[0]
    if subgroup_size:
        return low
    half = lane_numbers(build, [_WARP])[_WARP]
    is_wide = build.value("arith.cmpi", ir.I1, lanes, half, hint="is_wide", predicate="ugt")
    upper = build.value("arith.select", ir.I32, is_wide, half, zero, hint="upper")
    both = combined(build, reduction, low, shuffle(build, "idx", total, upper, lanes, hint="high")[0], hint="halves")
    return build.value("arith.select", total.type, is_wide, both, low)


def _launched_lanes(build: Builder) -> Value:
    """Fewer than the subgroup's size, in the last subgroup of a block that does not fill it."""
    size = ids.subgroup_size(build)
    before = build.like("arith.muli", build.value("gpu.subgroup_id", ir.INDEX, hint="subgroup"), size, hint="before")
    remaining = build.like("arith.subi", ids.thread_count(build), before, hint="remaining")
    return build.value(
        "arith.index_cast", ir.I32, build.like("arith.minui", remaining, size, hint="count"), hint="width"
    )
