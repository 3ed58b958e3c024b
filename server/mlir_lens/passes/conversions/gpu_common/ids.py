"""The ops that read a thread's place in its launch from a register, and the ranges that these are known to have."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter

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


def known_sizes(op: Operation, level: str) -> Sequence[int] | None:
    """Of the `block`, `grid` or `cluster` that runs `op`, in x, y and z."""
    if (owner := op.enclosing("gpu.launch", "FunctionOpInterface")) is None or owner.is_opaque:
        return None
    if owner.name == "gpu.launch":
        sizes = [size for size in map(constant_integer, size_operands(owner, level)) if size is not None]
        return sizes if len(sizes) == 3 and max(sizes) <= _LARGEST_I32 else None
    name = f"known_{level}_size"
    stated = owner.optional_attr(name, ir.DenseArrayAttr) if owner.name == "gpu.func" else None
    stated = stated or owner.optional_attr(f"gpu.{name}", ir.DenseArrayAttr)
    return stated.values if stated and len(stated.values) == 3 else None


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
    return build.value_range(1, min(bound + 1, _LARGEST_I32)) if op.name in _SIZES else build.value_range(0, bound)


def read_register(op: Operation, build: GpuConverter, register: str, default_bound: int | None = None) -> Value:
    """`register` is an op's name, without the dimension that `op` may have."""
    name = f"{register}.{op.enum('dimension')}" if "dimension" in op.kind.inherent else register
    step = op.result.name.removeprefix(HINT) + "_" if op.result.name.startswith(HINT) else ""
    return build.to_index(build.value(name, ir.I32, hint=f"{step}i32", range=known_range(op, build, default_bound)))
