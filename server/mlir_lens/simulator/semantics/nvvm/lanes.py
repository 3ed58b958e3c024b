"""Special registers, barriers, and what the lanes of a warp exchange."""

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.clock import Fence, Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.member_masks import WARP_SIZE
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import atomics, groups
from mlir_lens.simulator.semantics.common.elementwise import Compute, elementwise
from mlir_lens.simulator.table import Meaning, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, for_each_lane, index, merged

dialect = SimulatedDialect("nvvm")
_BY_AXIS = {
    **{"tid": "thread_id", "ntid": "block_dim", "ctaid": "block_id", "nctaid": "grid_dim"},
    **{"clusterid": "cluster_id", "nclusterid": "cluster_dim"},
    **{"cluster.ctaid": "cluster_block_id", "cluster.nctaid": "cluster_dim_blocks"},
}
_SCALARS = {"laneid": "lane_id", "warpsize": "subgroup_size", "warpid": "subgroup_id"}
_LANE_MASKS: dict[str, Compute] = {
    "eq": lambda bit: bit,
    "lt": lambda bit: bit - 1,
    "le": lambda bit: 2 * bit - 1,
    "gt": lambda bit: -2 * bit,
    "ge": lambda bit: -bit,
}
_NOT_A_MEMBER = "the member mask does not name the lane that runs this"
_REDUX = {"min": "minsi", "max": "maxsi", "umin": "minui", "umax": "maxui", "fmin": "minnumf", "fmax": "maxnumf"}


def _lane_mask(name: str) -> Meaning:
    return lambda op, machine: Lanes(numbers.wrap(_LANE_MASKS[name](1 << machine.batch.lane), WARP_SIZE))


dialect.runs_each(
    "nvvm.read.ptx.sreg.",
    {
        **groups.registers_by_axis(_BY_AXIS),
        **{name: groups.register(own) for name, own in _SCALARS.items()},
        **{f"lanemask.{name}": _lane_mask(name) for name in _LANE_MASKS},
    },
)
dialect.runs("nvvm.rcp.approx.ftz.f")(elementwise(np.reciprocal, is_exact=False))


@dialect.runs("nvvm.bar.warp.sync")
def synchronize_warp(op: Operation, machine: Machine, mask: Lanes) -> None:
    _synchronize(machine, mask)
    machine.forbid(~_names(mask, machine.batch.lane), _NOT_A_MEMBER)
    masks = for_each_lane(mask.data, machine.batch.size)
    first = groups.position_of(machine, groups.first_of(machine, machine.active))
    is_left_out = machine.batch.exists & ~_names(Lanes(masks[first]), machine.batch.lane)
    is_partial = np.repeat(is_left_out.reshape(-1, WARP_SIZE).any(axis=1), WARP_SIZE)
    machine.clock.meet_subgroup(machine.active & ~is_partial)
    if (parts := machine.active & is_partial).any():
        machine.clock.meet_some(parts, masks)


@dialect.runs("nvvm.memory.barrier")
def fence(op: Operation, machine: Machine) -> None:
    atomics.fence(machine, Fence(scope=Scope.BLOCK if op.enum("scope") == "cta" else Scope.DEVICE))


@dialect.runs("nvvm.elect.sync")
def elect(op: Operation, machine: Machine, mask: Lanes | None = None) -> Lanes:
    """PTX promises only that the same lane is chosen each time. We take the lowest."""
    mask = mask or index(2**WARP_SIZE - 1)
    _synchronize(machine, mask)
    members = machine.active & _names(mask, machine.batch.lane)
    return _for_members(machine, groups.flag(machine.batch.lane == groups.first_of(machine, members)), mask)


def _names(mask: Lanes, lane: Array) -> Array:
    return np.asarray(mask.integers >> lane & 1 == 1)


def _synchronize(machine: Machine, mask: Lanes) -> None:
    if (size := groups.subgroup_size(machine)) != WARP_SIZE:
        raise Unsupported(f"a warp has {WARP_SIZE} lanes, and this run's subgroups have {size}")
    machine.strands.gather(WARP_SIZE, needs_all=False)
    masks = for_each_lane(mask.data * (mask.causes == 0), machine.batch.size)
    machine.member_masks.synchronize(machine.op, machine.active, masks)


def _for_members(machine: Machine, result: Lanes, mask: Lanes, *sources: Lanes) -> Lanes:
    reason = machine.cause(_NOT_A_MEMBER)
    return derived(result.data, result, mask, *sources).undefined_where(~_names(mask, machine.batch.lane), reason)


@dialect.runs("nvvm.shfl.sync")
def shuffle(op: Operation, machine: Machine, mask: Lanes, value: Lanes, offset: Lanes, packed: Lanes) -> Datum:
    _synchronize(machine, mask)
    lane, step = machine.batch.lane, offset.integers & 31
    clamp, segment = packed.integers & 31, packed.integers >> 8 & 31
    first, kind = lane & segment, op.enum("kind") or ""
    limit = first | clamp & ~segment
    source = {"up": lane - step, "down": lane + step, "bfly": lane ^ step, "idx": first | step & ~segment}[kind]
    is_in_range = source >= limit if kind == "up" else source <= limit
    source = np.where(is_in_range, source, lane)
    moved = groups.read_lane(machine, value, source)
    moved = moved.undefined_where(~_names(mask, source), machine.cause("it was read from outside the member mask"))
    moved = _for_members(machine, moved, mask, offset, packed)
    if "return_value_and_is_valid" not in op.attributes:
        return moved
    return moved, _for_members(machine, groups.flag(is_in_range), mask, offset, packed)


@dialect.runs("nvvm.vote.sync")
def vote(op: Operation, machine: Machine, mask: Lanes, predicate: Lanes) -> Lanes:
    _synchronize(machine, mask)
    votes, voters = groups.ballot(machine, predicate, mask.data), groups.active_mask(machine) & mask.data
    none, everyone = votes.data == 0, votes.data == voters
    result = {"ballot": votes.data, "any": ~none, "all": everyone, "uni": none | everyone}[op.enum("kind") or ""]
    return _for_members(machine, groups.flag(result, votes), mask)


@dialect.runs("nvvm.match.sync")
def match(op: Operation, machine: Machine, mask: Lanes, value: Lanes) -> Datum:
    _synchronize(machine, mask)
    rows = for_each_lane(value.data, machine.batch.size).reshape(-1, groups.subgroup_size(machine))
    alike = ((rows[:, :, None] == rows[:, None, :]) << np.arange(rows.shape[1])).sum(axis=-1).ravel()
    voters = groups.active_mask(machine) & mask.data
    matching = index(alike).data & voters
    if op.enum("kind") == "any":
        return _for_members(machine, Lanes(matching), mask, value)
    agree = matching == voters
    return tuple(_for_members(machine, groups.flag(each), mask, value) for each in (mask.data * agree, agree))


@dialect.runs("nvvm.redux.sync")
def reduce(op: Operation, machine: Machine, value: Lanes, mask: Lanes) -> Lanes:
    """Parts of one warp may each have a mask of their own."""
    _synchronize(machine, mask)
    name = op.enum("kind") or ""
    kind = _REDUX.get(name, name)
    if op.attributes.get("nan") is ir.TRUE:
        kind = kind.replace("numf", "imumf")
    if op.attributes.get("abs") is ir.TRUE:
        value = derived(np.abs(value.data), value)
    masks, left, result = for_each_lane(mask.data, machine.batch.size), machine.active, value
    while left.any():
        same = left & (masks == masks[groups.position_of(machine, groups.first_of(machine, left))])
        join, members = groups.by_kind(machine, kind, op.result.type), same & _names(mask, machine.batch.lane)
        result = merged(
            same, groups.reduce(machine, value, join, groups.subgroup_size(machine), members=members), result
        )
        left = left & ~same
    return _for_members(machine, result, mask)
