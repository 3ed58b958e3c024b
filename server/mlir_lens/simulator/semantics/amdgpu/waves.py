"""Barriers, waits, and the ops that move values between lanes."""

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import Operation
from mlir_lens.simulator import values
from mlir_lens.simulator.clock import GLOBAL_MEMORY, WORKGROUP_MEMORY, Fence
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import groups
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.rocdl import waves
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("amdgpu")
dialect.runs("amdgpu.sched_barrier")(nothing)
_MOVES_BY_COUNT = {"row_shl": 0x100, "row_shr": 0x110, "row_ror": 0x120}
_FIXED_MOVES = {
    **{"wave_shl": 0x130, "wave_rol": 0x134, "wave_shr": 0x138, "wave_ror": 0x13C},
    **{"row_mirror": 0x140, "row_half_mirror": 0x141, "row_bcast_15": 0x142, "row_bcast_31": 0x143},
}


@dialect.runs("amdgpu.lds_barrier")
def barrier(op: Operation, machine: Machine) -> None:
    """Accesses to global memory keep their order only within a wave."""
    groups.meet_block(machine, Fence([WORKGROUP_MEMORY]))
    machine.clock.meet_subgroup(machine.active)


@dialect.runs("amdgpu.memory_counter_wait")
def wait(op: Operation, machine: Machine) -> None:
    """Before gfx10, one counter has the loads and the stores. On gfx10 and gfx11, this op cannot wait for stores."""
    counts = {name: op.integer(name) for name in ("ds", "load", "store") if name in op.attributes}
    drained = [WORKGROUP_MEMORY] if counts.pop("ds", None) == 0 else []
    major = machine.run.chip.version[0]
    if counts.get("store") == 0 if major >= 12 else major < 10 and counts and not any(counts.values()):
        drained.append(GLOBAL_MEMORY)
    machine.clock.fence(machine.active, Fence(drained))


@dialect.runs("amdgpu.swizzle_bitmode")
def swizzle(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    lane = machine.batch.lane
    source = lane & 32 | ((lane & op.integer("and_mask") | op.integer("or_mask")) ^ op.integer("xor_mask")) & 31
    return groups.read_lane(machine, value, source, inactive=values.filled(op.result.type))


@dialect.runs("amdgpu.dpp")
def move_data(op: Operation, machine: Machine, old: Lanes, value: Lanes) -> Datum:
    kind = op.enum("kind") or ""
    if kind == "quad_perm":
        control = sum(lane << 2 * at for at, lane in enumerate(integer_items(op.attributes["permArgument"])))
    else:
        control = _FIXED_MOVES.get(kind) or _MOVES_BY_COUNT[kind] + op.integer("permArgument")
    masks = op.integer("row_mask"), op.integer("bank_mask")
    return waves.moved_data(machine, old, value, control, masks, fills=op.attributes.get("bound_ctrl") is ir.TRUE)
