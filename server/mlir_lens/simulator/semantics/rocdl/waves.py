"""Ids, barriers, waits, and the ops that move values between lanes."""

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.passes.sealing import of_release
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.clock import GLOBAL_MEMORY, WORKGROUP_MEMORY, Fence
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import groups
from mlir_lens.simulator.semantics.common.elementwise import count_ones, elementwise, nothing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, merged

dialect = SimulatedDialect("rocdl")
_BY_AXIS = {
    "workitem.id": "thread_id",
    "workgroup.id": "block_id",
    "workgroup.dim": "block_dim",
    "grid.dim": "grid_dim",
}
_HINTS = (
    "s.wait.loadcnt",
    "s.wait.expcnt",
    "sched.barrier",
    "sched.group.barrier",
    "s.setprio",
    "s.nop",
    "s.sleep",
    "iglp.opt",
)
_WORKGROUP_BARRIER = -1
_COUNTERS_BEFORE_GFX10 = {WORKGROUP_MEMORY: 0x0F00, GLOBAL_MEMORY: 0xC00F}
_ROW = 16
_QUAD_MODE = 0x80

dialect.runs_each(
    "rocdl.",
    {
        **groups.registers_by_axis(_BY_AXIS),
        "wavefrontsize": groups.register("subgroup_size"),
        **dict.fromkeys(_HINTS, nothing),
        "fmed3": elementwise(lambda a, b, c: np.fmax(np.fmin(a, b), np.fmin(np.fmax(a, b), c))),
    },
)


dialect.runs(*of_release(23, "rocdl.wave.id"))(groups.register("subgroup_id"))
dialect.runs(*of_release(23, "rocdl.wave.barrier"))(lambda op, machine: machine.clock.meet_subgroup(machine.active))


@dialect.runs("rocdl.s.barrier")
def bare_barrier(op: Operation, machine: Machine) -> None:
    """It fences nothing, but the accesses of one wave keep their order."""
    groups.meet_block(machine, Fence(()))
    machine.clock.meet_subgroup(machine.active)


@dialect.runs("rocdl.s.barrier.signal", "rocdl.s.barrier.wait")
def split_barrier(op: Operation, machine: Machine) -> None:
    if op.integer("id") != _WORKGROUP_BARRIER:
        raise Unsupported(f"it has only the workgroup's barrier, {_WORKGROUP_BARRIER}")
    if op.name.endswith("signal"):
        groups.signal(machine)
        return
    machine.forbid(~machine.clock.has_signalled, "waits at a barrier that it has not signalled")
    groups.require_all(machine, machine.batch.launch.lanes_per_block, "barrier")
    machine.clock.wait(machine.active)
    machine.clock.meet_subgroup(machine.active)


@dialect.runs("rocdl.s.wait.dscnt", "rocdl.s.wait.storecnt")
def wait_for_counter(op: Operation, machine: Machine) -> None:
    """To wait until no access is outstanding is what a fence compiles to."""
    if op.integer("count") == 0:
        machine.clock.fence(machine.active, Fence([WORKGROUP_MEMORY if "dscnt" in op.name else GLOBAL_MEMORY]))


@dialect.runs("rocdl.s.waitcnt")
def wait_for_counters(op: Operation, machine: Machine) -> None:
    """The fields are lgkmcnt and vmcnt. From gfx10 on, vmcnt does not count stores."""
    major = machine.run.chip.version[0]
    fields = {WORKGROUP_MEMORY: 0x3F0 if major >= 11 else 0x3F00} if major >= 10 else _COUNTERS_BEFORE_GFX10
    drained = [memory for memory, field in fields.items() if not op.integer("bitfield") & field]
    machine.clock.fence(machine.active, Fence(drained))


@dialect.runs("rocdl.mbcnt.lo", "rocdl.mbcnt.hi")
def count_below(op: Operation, machine: Machine, mask: Lanes, base: Lanes) -> Lanes:
    """The bits of one half of a mask that belong to lower lanes."""
    below = np.clip(machine.batch.lane - (32 if op.name.endswith("hi") else 0), 0, 32)
    return derived(numbers.wrap(count_ones(mask.integers & (1 << below) - 1, 32) + base.integers, 32), mask, base)


@dialect.runs("rocdl.readlane")
def read(op: Operation, machine: Machine, value: Lanes, lane: Lanes) -> Lanes:
    groups.require_uniform(machine, lane, "the lane")
    moved = groups.read_lane(machine, value, lane.data)
    return derived(moved.data, moved, lane)


def _through_lds(op: Operation, machine: Machine, value: Lanes, source: Array, control: Lanes) -> Lanes:
    """A lane that is not active gives zero."""
    moved = groups.read_lane(machine, value, source, inactive=values.filled(op.result.type))
    return derived(moved.data, moved, control)


@dialect.runs("rocdl.ds_bpermute")
def permute(op: Operation, machine: Machine, address: Lanes, value: Lanes) -> Lanes:
    source = address.integers >> 2
    if machine.run.chip.permutes_within_halves:
        source = machine.batch.lane & 32 | source & 31
    return _through_lds(op, machine, value, source, address)


def _in_quad(lane: Array, selectors: int) -> Array:
    return np.asarray(lane & ~3 | selectors >> 2 * (lane & 3) & 3)


@dialect.runs("rocdl.ds_swizzle")
def swizzle(op: Operation, machine: Machine, value: Lanes, offset: Lanes) -> Lanes:
    lane, pattern = machine.batch.lane, machine.uniform(offset, "the pattern") & 0xFFFF
    if pattern >> 8 == _QUAD_MODE:
        return _through_lds(op, machine, value, _in_quad(lane, pattern), offset)
    if pattern >> 15:
        raise Unsupported("it has only the quad and bit mask modes")
    kept, added, flipped = (pattern >> at & 31 for at in (0, 5, 10))
    return _through_lds(op, machine, value, lane & 32 | (lane & kept | added) ^ flipped, offset)


@dialect.runs("rocdl.permlane16.swap", "rocdl.permlane32.swap")
def swap_rows(op: Operation, machine: Machine, first: Lanes, second: Lanes) -> Datum:
    """The odd rows of the first operand change places with the even rows of the second."""
    row, lane = 16 if "16" in op.name else 32, machine.batch.lane
    from_first, from_second = (groups.read_lane(machine, each, lane ^ row) for each in (first, second))
    is_odd = lane & row != 0
    return merged(is_odd, from_second, first), merged(is_odd, second, from_first)


@dialect.runs("rocdl.permlanex16")
def across_rows(op: Operation, machine: Machine, old: Lanes, value: Lanes, low: Lanes, high: Lanes) -> Lanes:
    """Each lane of a row has four bits that choose a lane of the neighbouring row."""
    lane = machine.batch.lane
    chosen = np.where(lane & 8, high.integers, low.integers) >> 4 * (lane & 7) & 15
    missing = None if op.integer("fi") else values.filled(op.result.type) if op.integer("boundControl") else old
    return groups.read_lane(machine, value, (lane & -_ROW ^ _ROW) | chosen, inactive=missing)


def _dpp_source(lane: Array, control: int, size: int) -> Array:
    """-1 where there is none."""
    row, place, count = lane & -_ROW, lane % _ROW, control & 15
    if control <= 0xFF:
        return _in_quad(lane, control)
    within_rows = {
        0x10: np.where(place + count < _ROW, lane + count, -1),
        0x11: np.where(place >= count, lane - count, -1),
        0x12: row | (place - count) % _ROW,
        0x15: row | count,
        0x16: lane ^ count,
    }
    others = {
        0x130: np.where(lane + 1 < size, lane + 1, -1),
        0x134: (lane + 1) % size,
        0x138: lane - 1,
        0x13C: (lane - 1) % size,
        0x140: lane ^ 15,
        0x141: lane ^ 7,
        0x142: row - 1,
        0x143: np.where(lane >= 32, 31, -1),
    }
    if (source := within_rows.get(control >> 4, others.get(control))) is None:
        raise Unsupported(f"it does not know the control {control:#x}")
    return np.asarray(source)


def moved_data(
    machine: Machine, old: Lanes, value: Lanes, control: int, masks: tuple[int, int], *, fills: bool
) -> Datum:
    """`masks` enable rows and banks. With `fills`, a lane that has no source gets zero."""
    lane, (rows, banks) = machine.batch.lane, masks
    source = _dpp_source(lane, control, groups.subgroup_size(machine))
    missing = values.filled(machine.op.result.type) if fills else old
    moved = merged(source < 0, missing, groups.read_lane(machine, value, source, inactive=missing))
    return merged(rows >> lane // _ROW & banks >> lane % _ROW // 4 & 1 == 1, moved, old)


@dialect.runs("rocdl.update.dpp")
def move_data(op: Operation, machine: Machine, old: Lanes, value: Lanes) -> Datum:
    masks = op.integer("rowMask"), op.integer("bankMask")
    return moved_data(machine, old, value, op.integer("dppCtrl"), masks, fills=bool(op.integer("boundCtrl")))
