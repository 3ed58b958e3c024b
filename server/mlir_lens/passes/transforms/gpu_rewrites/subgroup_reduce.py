"""`gpu.subgroup_reduce` as a butterfly of `gpu.shuffle`s."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.gpu.group_ops import cluster_size, cluster_stride
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.gpu_rewrites.combining import combine
from mlir_lens.passes.transforms.gpu_rewrites.shuffles import shuffle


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
    numbers = {
        number: build.value("arith.constant", ir.I32, hint=f"c{number}", value=ir.IntegerAttr(number, ir.I32))
        for number in (*offsets, subgroup_size)
        if offsets
    }
    for step, offset in enumerate(offsets):
        other, _ = shuffle(build, "xor", total, numbers[offset], numbers[subgroup_size], hint=f"other{offset}")
        total = combine(build, op.enum("op") or "", total, other, hint=f"of{2 << step}")
    return total
