"""For the ops that a few lanes run, each for itself."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Operation
from mlir_lens.simulator import alignment
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import split_addresses
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, for_each_lane
from mlir_lens.simulator.window import Window


@contextmanager
def predicated(machine: Machine, predicate: Sequence[Lanes]) -> Iterator[None]:
    """The predicate is optional. No lane may be left."""
    with machine.only(machine.active & machine.decide(predicate[0]) if predicate else machine.active):
        yield


def predicate_of(op: Operation, machine: Machine) -> list[Lanes]:
    return machine.group(op, "predicate") if "predicate" in op.kind.operands.index else []


def mask_of(machine: Machine, lanes: Array) -> Array:
    mask = np.zeros(machine.batch.size, bool)
    mask[lanes] = True
    return mask


def numbers_in(machine: Machine, value: Lanes, what: str) -> Array:
    """One for each lane of the batch."""
    machine.require_defined(value, f"{what} is undefined")
    return for_each_lane(value.integers, machine.batch.size)


def by_key(lanes: Array, *keys: Array) -> Iterator[tuple[list[int], Array]]:
    """Each distinct row of keys, with the positions of those of the `lanes` that have it."""
    if not len(positions := np.flatnonzero(lanes)):
        return
    rows = np.stack([key[positions] for key in keys])
    order = np.lexsort(rows[::-1])
    starts = np.flatnonzero(np.diff(rows[:, order]).any(axis=0)) + 1
    for chosen in np.split(order, starts):
        yield rows[:, chosen[0]].tolist(), positions[chosen]


def workgroup_addresses(machine: Machine, address: Lanes, multiple: int, what: str) -> Array:
    """`address` is a pointer, or an integer made from one."""
    pointer = machine.unit(Window).to_pointer(address)
    addresses = numbers_in(machine, pointer, f"the address of {what}")
    starts = split_addresses(addresses)[0]
    for start in np.unique(starts[machine.active]).tolist():
        allocation = machine.run.memory.at(start)
        if allocation is None or allocation.space is not MemorySpace.WORKGROUP:
            machine.forbid(starts == start, f"{what} must be in workgroup memory")
    alignment.require(machine, pointer, multiple, f"which {what} needs")
    return addresses
