"""Ids, sizes and the barrier."""

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.ids import read_register
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[NvvmConverter]()

_REGISTERS = {
    "gpu.thread_id": "tid",
    "gpu.block_dim": "ntid",
    "gpu.block_id": "ctaid",
    "gpu.grid_dim": "nctaid",
    "gpu.cluster_id": "clusterid",
    "gpu.cluster_dim": "nclusterid",
    "gpu.cluster_block_id": "cluster.ctaid",
    "gpu.cluster_dim_blocks": "cluster.nctaid",
    "gpu.subgroup_size": "warpsize",
}


@patterns.lowers(*_REGISTERS)
def special_register(op: Operation, build: NvvmConverter) -> Value:
    return read_register(op, build, f"nvvm.read.ptx.sreg.{_REGISTERS[op.name]}")


@patterns.lowers("gpu.lane_id")
def lane_id(op: Operation, build: NvvmConverter) -> Value:
    return read_register(op, build, "nvvm.read.ptx.sreg.laneid", default_bound=build.target.chip.subgroup_size)


@patterns.lowers("gpu.barrier")
def barrier(op: Operation, build: NvvmConverter) -> Operation:
    return build.op("nvvm.barrier0")
