"""What lanes and threads do together."""

from collections.abc import Callable, Mapping

import numpy as np

from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.clock import Fence
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.composites import reduced
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes, derived, for_each_lane, index, merged, rearranged

Combine = Callable[[Lanes, Lanes, Array], Lanes]
"""The array marks the lanes whose result is needed."""


def subgroup_size(machine: Machine) -> int:
    return machine.batch.launch.subgroup_size


def taken_from(value: Datum, positions: Array) -> Datum:
    if isinstance(value, tuple):
        return tuple(taken_from(part, positions) for part in value)
    return rearranged(lambda data: data if len(data) == 1 else data[positions], value)


def position_of(machine: Machine, lane: Array) -> Array:
    """Of that lane of each lane's own subgroup."""
    batch = machine.batch
    return np.asarray(batch.positions - batch.lane + (lane.astype(np.int64) & subgroup_size(machine) - 1))


def read_lane(machine: Machine, value: Lanes, lane: Array, *, inactive: Lanes | None = None) -> Lanes:
    """What that lane holds. A lane that is not active gives `inactive`, or else something undefined."""
    machine.clock.exchange(machine.active)
    positions = position_of(machine, lane)
    result: Lanes = taken_from(value, positions)
    is_missing = ~machine.active[positions] & machine.active
    if inactive is not None:
        result = merged(is_missing, inactive, result)
    else:
        result = result.undefined_where(is_missing, machine.cause("it was read here from a lane that is not active"))
    return result


def read_named_lane(machine: Machine, value: Lanes, lane: Lanes) -> Lanes:
    """A number that is not that of a lane gives something undefined."""
    moved = read_lane(machine, value, lane.data)
    reason = machine.cause("it was read here from a lane outside the subgroup")
    return derived(moved.data, moved, lane).undefined_where(lane.data >= subgroup_size(machine), reason)


def broadcast(op: Operation, machine: Machine, value: Lanes, lane: Lanes | None = None) -> Lanes:
    """From that lane, or else from the first active one."""
    if lane is None:
        return read_lane(machine, value, first_of(machine, machine.active))
    require_uniform(machine, lane, "the lane")
    return read_named_lane(machine, value, lane)


def first_of(machine: Machine, flags: Array) -> Array:
    """For each lane, the first one in its subgroup that is flagged."""
    size = subgroup_size(machine)
    return np.repeat(flags.reshape(-1, size).argmax(axis=1), size)


def ballot(machine: Machine, predicate: Lanes, members: Array | None = None) -> Lanes:
    """A bit for each active lane that votes yes, in 64 bits. `members` has a bit for each lane to ask."""
    machine.clock.exchange(machine.active)
    size = subgroup_size(machine)
    bits = (predicate.flags & machine.active).astype(np.uint64) << machine.batch.lane.astype(np.uint64)
    votes = np.repeat(np.bitwise_or.reduce(bits.reshape(-1, size), axis=1), size)
    votes = votes if members is None else votes & members
    if predicate.undefined is None:
        return Lanes(votes)
    return Lanes(votes, np.repeat((predicate.undefined * machine.active).reshape(-1, size).max(axis=1), size))


def active_mask(machine: Machine) -> Array:
    return ballot(machine, Lanes(np.ones(1, np.uint64))).data


def require_all(machine: Machine, size: int, what: str) -> None:
    """Of each run of `size` lanes, all that exist must be active, or none."""
    active = machine.active.reshape(-1, size)
    missing = (machine.batch.exists.reshape(-1, size) & ~active & active.any(axis=1, keepdims=True)).ravel()
    if missing.any():
        lane = int(missing.argmax())
        group, exists = active[lane // size], machine.batch.exists.reshape(-1, size)[lane // size]
        raise machine.fault(f"misses this {what}, which {group.sum()} of {exists.sum()} threads reach", lane)


def signal(machine: Machine) -> None:
    require_all(machine, machine.batch.launch.lanes_per_block, "barrier")
    machine.member_masks.reach_barrier(machine.op, machine.active)
    machine.clock.signal(machine.active)


def meet_block(machine: Machine, fence: Fence) -> None:
    machine.clock.fence(machine.active, fence)
    signal(machine)
    machine.clock.wait(machine.active)
    machine.clock.fence(machine.active, fence._replace(releases=False))


def barrier(op: Operation, machine: Machine, *_: Datum) -> None:
    meet_block(machine, Fence())


def by_kind(machine: Machine, kind: str, type: Type) -> Combine:
    return lambda left, right, _: reduced(machine, kind, type, left, right)


def scan(
    machine: Machine, value: Lanes, join: Combine, size: int, stride: int = 1, members: Array | None = None
) -> tuple[Lanes, Array]:
    """For each lane, the members of its cluster up to itself combined; and whether there are any."""
    machine.clock.exchange(machine.active)
    positions, present = machine.batch.positions, machine.active if members is None else members
    place = positions // stride % size
    for step in range((size - 1).bit_length()):
        below = np.maximum(positions - (stride << step), 0)
        other, has_other = taken_from(value, below), present[below] & (place >= 1 << step)
        if (both := has_other & present).any():
            value = merged(both, join(other, value, both), value)
        value, present = merged(has_other & ~present, other, value), present | has_other
    return value, present


def reduce(
    machine: Machine, value: Lanes, join: Combine, size: int, stride: int = 1, members: Array | None = None
) -> Lanes:
    """Over the active lanes of each cluster of `size` lanes, which lie `stride` apart."""
    positions = machine.batch.positions
    last = positions + (size - 1 - positions // stride % size) * stride
    total: Lanes = taken_from(scan(machine, value, join, size, stride, members)[0], last)
    return total


def identity(kind: str, type: Type) -> Lanes:
    """What a reduction of nothing gives."""
    sign_bit = 1 << numbers.width_of(type) - 1
    integers = {"mul": 1, "and": -1, "minui": -1, "minsi": sign_bit - 1, "maxsi": sign_bit}
    floats = {"mul": 1.0, "minnumf": np.inf, "minimumf": np.inf, "maxnumf": -np.inf, "maximumf": -np.inf}
    number = (floats if numbers.is_float(type) else integers).get(kind, 0)
    return Lanes(numbers.fit(np.full((1, *numbers.shape_of(type)), number, object), type))


def require_uniform(machine: Machine, value: Lanes, what: str) -> None:
    data, first = for_each_lane(value.data, machine.batch.size), position_of(machine, first_of(machine, machine.active))
    machine.forbid(data != data[first], f"{what} must be the same in all the lanes that take part")


def flag(data: Array, *sources: Lanes) -> Lanes:
    return derived(data.astype(np.uint64), *sources)


def dynamic_memory(machine: Machine) -> Lanes:
    name = "the dynamic workgroup memory"
    return machine.variable(name, name, machine.batch.launch.shared_bytes, MemorySpace.WORKGROUP)[0]


def register(name: str, axis: int = 0) -> Meaning:
    """An op that reads what the gpu dialect's op of that name does."""
    return lambda op, machine: index(machine.batch.ids(name, axis))


def registers_by_axis(ids: Mapping[str, str]) -> dict[str, Meaning]:
    return {f"{name}.{axis}": register(own, at) for name, own in ids.items() for at, axis in enumerate("xyz")}


def ballot_op(op: Operation, machine: Machine, predicate: Lanes) -> Lanes:
    votes = ballot(machine, predicate)
    return derived(numbers.fit(votes.data, op.result.type), votes)
