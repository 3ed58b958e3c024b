"""The ops that read a thread's place in its launch from a register, and the ranges that these are known to have."""

from mlir_lens import ir
from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, value_range

_LARGEST_I32 = 2**31 - 1
_SIZES = ("gpu.block_dim", "gpu.grid_dim", "gpu.cluster_dim", "gpu.cluster_dim_blocks", "gpu.subgroup_size")
_BOUNDED_BY = {
    "gpu.thread_id": "block",
    "gpu.block_dim": "block",
    "gpu.block_id": "grid",
    "gpu.grid_dim": "grid",
    "gpu.cluster_block_id": "cluster",
    "gpu.cluster_dim_blocks": "cluster",
}


def _upper_bound(op: Operation) -> int | None:
    if "upper_bound" in op.attributes:
        return op.integer("upper_bound")
    sizes = known_sizes(op, _BOUNDED_BY[op.name]) if op.name in _BOUNDED_BY else None
    return sizes["xyz".index(op.enum("dimension") or "")] if sizes else None


def known_range(op: Operation, build: GpuConverter, default_bound: int | None = None) -> Attribute | None:
    """An id is below its bound. A size may reach it, and is never 0."""
    bound = _upper_bound(op)
    if (bound := default_bound if bound is None else bound) is None or not 0 < bound <= _LARGEST_I32:
        return None
    return value_range(build, 1, min(bound + 1, _LARGEST_I32)) if op.name in _SIZES else value_range(build, 0, bound)


def read_register(op: Operation, build: GpuConverter, register: str, default_bound: int | None = None) -> Value:
    """`register` is an op's name, without the dimension that `op` may have."""
    name = f"{register}.{op.enum('dimension')}" if "dimension" in op.kind.inherent else register
    step = op.result.name.removeprefix(HINT) + "_" if op.result.name.startswith(HINT) else ""
    return build.to_index(build.value(name, ir.I32, hint=f"{step}i32", range=known_range(op, build, default_bound)))
