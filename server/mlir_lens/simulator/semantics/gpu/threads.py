"""A thread's ids, its block's memory and barrier, and printing."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import groups, printing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, MemRef, index

dialect = SimulatedDialect("gpu")
_IDS = (
    *("thread_id", "block_id", "global_id", "block_dim", "grid_dim"),
    *("cluster_id", "cluster_dim", "cluster_block_id", "cluster_dim_blocks"),
    *("lane_id", "subgroup_id", "subgroup_size", "num_subgroups"),
)


@dialect.runs(*(f"gpu.{name}" for name in _IDS))
def read_id(op: Operation, machine: Machine) -> Lanes:
    return index(machine.batch.ids(op.name.removeprefix("gpu."), "xyz".index(op.enum("dimension") or "x")))


@dialect.runs("gpu.dynamic_shared_memory")
def dynamic_memory(op: Operation, machine: Machine) -> MemRef:
    return MemRef(groups.dynamic_memory(machine), index(0), (index(machine.batch.launch.shared_bytes),), (index(1),))


@dialect.runs("gpu.printf")
def printf(op: Operation, machine: Machine, *operands: Lanes) -> None:
    text = op.string("format").encode("utf-8", "surrogateescape").partition(b"\0")[0].decode("utf-8", "replace")
    printing.print_values(machine, text, operands, op.operand_types)
