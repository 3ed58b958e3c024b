"""A thread's ids, its block's memory and barrier, and printing."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.sealing import of_release
from mlir_lens.simulator.clock import GLOBAL_MEMORY, WORKGROUP_MEMORY, Fence
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import groups, printing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index

dialect = SimulatedDialect("gpu")
_MEMORIES = {"global": GLOBAL_MEMORY, "workgroup": WORKGROUP_MEMORY}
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


@dialect.prints_values("gpu.printf")
def printf(op: Operation, machine: Machine, *operands: Lanes) -> None:
    text = op.string("format").encode("utf-8", "surrogateescape").partition(b"\0")[0].decode("utf-8", "replace")
    printing.print_values(machine, text, operands, op.operand_types)


dialect.runs(*of_release(23, "gpu.ballot"))(groups.ballot_op)


@dialect.runs(*of_release(23, "gpu.barrier"))
def scoped_barrier(op: Operation, machine: Machine, *_: Datum) -> None:
    if op.operands or op.enum("scope") == "cluster":
        raise Unsupported("it has no named barriers, and none for a cluster")
    if op.enum("scope") == "subgroup":
        groups.require_all(machine, groups.subgroup_size(machine), "barrier")
        machine.clock.meet_subgroup(machine.active)
    elif (spaces := op.optional_attr("address_spaces", ir.ArrayAttr)) is None:
        groups.meet_block(machine, Fence())
    else:
        named = {each.parameters[0] for each in spaces if isinstance(each, ir.DialectAttr)}
        groups.meet_block(machine, Fence([memory for name, memory in _MEMORIES.items() if name in named]))
