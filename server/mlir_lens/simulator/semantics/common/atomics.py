"""Atomics and fences."""

import numpy as np

from mlir_lens.ir import Type
from mlir_lens.simulator import accesses, numbers
from mlir_lens.simulator.clock import Fence, Scope
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.composites import reduced
from mlir_lens.simulator.semantics.common.groups import taken_from
from mlir_lens.simulator.values import Lanes, derived, for_each_lane, merged, rearranged
from mlir_lens.targets import Vendor

RMW_KINDS = {
    **{name: name[:-1] for name in ("addf", "addi", "mulf", "muli", "andi", "ori", "xori")},
    **{name: f"{name}i" for name in ("maxs", "maxu", "mins", "minu")},
    **{name: name for name in ("assign", "maximumf", "maxnumf", "minimumf", "minnumf")},
}
"""From the names that the memref and affine dialects use."""
RELAXED = Fence(releases=False, acquires=False, scope=Scope.DEVICE)
OF_MEMREFS = Fence(scope=Scope.DEVICE)
"""The memref dialect states none. This is what its atomics are lowered to."""


def synchronize(
    machine: Machine,
    type: Type,
    address: Lanes,
    ordering: Fence,
    has_written: Array | bool = True,
    *,
    has_read: bool = True,
) -> None:
    """What an atomic that has just run does for the order of other accesses."""
    clock = machine.clock
    ordering = ordering._replace(releases=ordering.releases and clock.atomics.has_others)
    if ordering.releases or not clock.knowledge.is_empty:
        written = np.broadcast_to(has_written, machine.batch.size)
        accesses.pass_on_releases(machine, type, address, ordering, written, has_read=has_read)
    if ordering.acquires:
        clock.acquire_observed(machine.active, ordering.scope)


def fence(machine: Machine, own: Fence) -> None:
    """An AMD wave runs in lockstep, so a fence is all that its lanes need."""
    machine.clock.fence(machine.active, own)
    machine.clock.fence_atomics(machine.active, own)
    if own.acquires and machine.run.chip.vendor is Vendor.AMD:
        machine.clock.exchange(machine.active)


def load(machine: Machine, type: Type, address: Lanes, ordering: Fence) -> Lanes:
    found = accesses.update(machine, type, address, lambda found, _: found, is_partial=True)
    synchronize(machine, type, address, ordering, False)
    return found


def update(
    machine: Machine,
    kind: str,
    type: Type,
    address: Lanes,
    value: Lanes,
    ordering: Fence = RELAXED,
    *,
    is_partial: bool = False,
) -> Lanes:
    """For an op without a result, `assign` is a store. See `accesses.update` for `is_partial`."""
    operand = rearranged(lambda data: for_each_lane(data, machine.batch.size), value)

    def change(found: Lanes, lanes: Array) -> Lanes:
        return reduced(machine, kind, type, found, taken_from(operand, lanes))

    is_moved = machine.run.roundings.moves(machine.op, type) if kind == "add" else False
    is_store = kind == "assign" and not machine.op.results
    if kind == "add" and operand.undefined is None and not numbers.is_held_wider(type) and not is_moved:
        found = accesses.add(machine, type, address, operand.data, change)
    else:
        found = accesses.update(machine, type, address, change, is_partial=is_partial)
    synchronize(machine, type, address, ordering, has_read=not is_store)
    return found


def compare_and_swap(
    machine: Machine,
    type: Type,
    address: Lanes,
    expected: Lanes,
    new: Lanes,
    on_success: Fence = RELAXED,
    on_failure: Fence = RELAXED,
) -> Lanes:
    def change(found: Lanes, lanes: Array) -> Lanes:
        wanted = taken_from(expected, lanes)
        left = merged(found.data == wanted.data, taken_from(new, lanes), found)
        return derived(left.data, left, wanted)

    found = accesses.update(machine, type, address, change, is_partial=True)
    has_written = found.data == expected.data
    synchronize(machine, type, address, on_success._replace(acquires=False), has_written)
    acquires = np.where(has_written, on_success.acquires, on_failure.acquires)
    machine.clock.acquire_observed(machine.active & acquires, on_success.scope)
    return found
