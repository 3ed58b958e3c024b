"""What WMMA and cooperative matrices share: a subgroup loads and stores a matrix as one."""

from math import prod
from typing import NamedTuple

import numpy as np

from mlir_lens.analysis.fragments import Fragment
from mlir_lens.ir import Type
from mlir_lens.simulator import accesses, alignment, layout, numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import composites, groups, matrices
from mlir_lens.simulator.values import Datum, Lanes, for_each_lane, index, padded, rearranged

_MOST_ALIGNMENT = 16
_BYTES_PER_ELEMENT = 32
"""What the arrays for an access take, for each element."""


class Place(NamedTuple):
    address: Lanes
    stride: Lanes
    """In bytes, from one line in memory to the next."""
    is_transposed: bool
    """Whether these lines are the columns of the matrix."""
    needs_alignment: bool = True


def fragment_of(machine: Machine, type: Type, shape: tuple[int, ...], role: str) -> Fragment:
    """`role` is A, B or C."""
    (positions,) = numbers.shape_of(type)
    return machine.run.layouts.fragment(role, shape, numbers.scalar_of(type), groups.subgroup_size(machine), positions)


def require_shared(machine: Machine, fragment: Fragment, value: Lanes, what: str) -> None:
    """All lanes take part, and give the same value."""
    matrices.teams(machine, fragment.lanes)
    machine.require_defined(value, f"{what} of the matrix is undefined")
    groups.require_uniform(machine, value, f"{what} of the matrix")


def _addresses(machine: Machine, fragment: Fragment, place: Place, *, writes: bool) -> tuple[Lanes, Array]:
    """Those of each subgroup's elements, line by line, and the lane that accesses them.

    Nothing says which lane accesses which element, so one lane stands for them all. A race with that lane goes
    unseen, so it is the last: kernels often single out the first.
    """
    require_shared(machine, fragment, place.address, "the address")
    require_shared(machine, fragment, place.stride, "the stride")
    lines, length = fragment.shape[::-1] if place.is_transposed else fragment.shape
    size, stride = layout.size_of(fragment.element), place.stride.integers
    if place.needs_alignment:
        needed = min(length * size & -(length * size), _MOST_ALIGNMENT)
        alignment.require(machine, place.address, needed, "which a matrix needs")
        if found := machine.first_active(stride % needed != 0):
            distance = for_each_lane(stride, machine.batch.size)[found]
            raise machine.fault(f"misaligned: the stride is {distance} bytes, not a multiple of {needed}", found[0])
    if writes and lines > 1:
        machine.forbid(abs(stride) < length * size, f"the stride is below {length}, so the stored lines overlap")
    machine.run.memory.require(machine.batch.size * lines * length * _BYTES_PER_ELEMENT // fragment.lanes)
    lasts = matrices.teams(machine, fragment.lanes)[:, -1]
    start, step = (
        padded(for_each_lane(each, machine.batch.size)[lasts], 3) for each in (place.address.integers, stride)
    )
    return index(start + step * np.arange(lines)[:, None] + np.arange(length) * size), lasts


def _turned(matrix: Lanes, place: Place) -> Lanes:
    return rearranged(lambda data: data.swapaxes(1, 2), matrix) if place.is_transposed else matrix


def load(machine: Machine, fragment: Fragment, place: Place, type: Type) -> Datum:
    addresses, lasts = _addresses(machine, fragment, place, writes=False)
    whole = accesses.load(machine, fragment.element, addresses, by=lasts)
    return matrices.scatter(machine, fragment, _turned(whole, place), type)


def store(machine: Machine, fragment: Fragment, place: Place, whole: Lanes) -> None:
    addresses, lasts = _addresses(machine, fragment, place, writes=True)
    accesses.store(machine, fragment.element, addresses, _turned(whole, place), by=lasts)


def splat(machine: Machine, value: Lanes, type: Type) -> Lanes:
    if len(value.data) > 1 and len(np.unique(value.data[machine.active])) > 1:
        machine.run.layouts.expose(machine.op)
    return rearranged(lambda data: np.broadcast_to(data[:, None], (len(data), *numbers.shape_of(type))), value)


def own_count(machine: Machine, shape: tuple[int, ...]) -> int:
    """Of the elements that a lane holds."""
    return -(-prod(shape) // groups.subgroup_size(machine))


def _own_position(machine: Machine, shape: tuple[int, ...], position: Lanes) -> Lanes:
    machine.run.layouts.expose(machine.op)
    count = own_count(machine, shape)
    return position.undefined_where(position.data >= count, machine.cause(f"a lane holds only {count} elements"))


def extract(machine: Machine, matrix: Lanes, shape: tuple[int, ...], position: Lanes) -> Lanes:
    return composites.element_at(machine, matrix, _own_position(machine, shape, position))


def insert(machine: Machine, matrix: Lanes, shape: tuple[int, ...], position: Lanes, element: Lanes) -> Lanes:
    return composites.with_element(machine, matrix, element, _own_position(machine, shape, position))
