"""Matrices that are spread over lanes. A team is the lanes that hold one together.

A whole matrix is a `Lanes` whose first axis is the team, with an entry for each team that is active.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, fragments_of
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import layout, numbers, values
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Datum, Lanes, derived, for_each_lane, rearranged


class _Table(NamedTuple):
    """Slots are numbered through the positions of all lanes, and elements through the rows of a matrix."""

    elements: Array
    """What each slot holds, or -1."""
    slots: Array
    """For each copy of the matrix, where each element is."""


@lru_cache(256)
def _table(fragment: Fragment) -> _Table:
    places = [place for lane in fragment.places for place in lane]
    elements = np.array([-1 if place is None else np.ravel_multi_index(place, fragment.shape) for place in places])
    used = np.argsort(elements, kind="stable")[np.count_nonzero(elements < 0) :]
    return _Table(elements, used.reshape(prod(fragment.shape), -1).T)


def known_fragments(op: Operation) -> Mapping[str, Fragment]:
    if not (fragments := fragments_of(op)):
        raise Unsupported("it knows no instruction with this shape and these types")
    return fragments


def teams(machine: Machine, size: int) -> Array:
    """A row for each active team, with the positions of its lanes in the batch. They must all take part."""
    launch = machine.batch.launch
    if launch is HOST:
        raise Unsupported("it needs a subgroup, and the host has none")
    if size % launch.subgroup_size:
        raise Unsupported(f"it is for {size} lanes, and this run's subgroups have {launch.subgroup_size}")
    active = np.flatnonzero(machine.active)
    firsts = active - machine.batch.thread[active] % size
    if len(active) % size or (active.reshape(-1, size) != firsts[::size, None] + np.arange(size)).any():
        starts, counts = np.unique(firsts, return_counts=True)
        first, count = int(starts[counts < size][0]), int(counts[counts < size][0])
        members = first + np.arange(min(size, prod(launch.block) - machine.batch.thread[first]))
        if len(absent := members[~machine.active[members]]):
            raise machine.fault(f"misses this op, which needs all {size} lanes, and {count} reach it", absent[0])
        raise machine.fault(f"this op needs all {size} lanes, and the block has only {count} of them", first)
    return active.reshape(-1, size)


def unpacked(registers: Datum, type: Type, element: Type) -> Lanes:
    """The bits of a value, as one vector of `element`. A tuple, which is a struct or a list of values, has one type."""
    held = values.concatenated([rearranged(lambda data: data.reshape(len(data), -1), x) for x in _leaves(registers)])
    scalar = layout.innermost(type)
    count = held.data.shape[1] * numbers.width_of(scalar) // numbers.width_of(element)
    return held if scalar is element else values.bitcast(held, scalar, ir.VectorType((count,), element))


def _leaves(value: Datum) -> list[Lanes]:
    return [value] if isinstance(value, Lanes) else [leaf for part in value for leaf in _leaves(part)]


def packed(vector: Lanes, element: Type, type: Type) -> Datum:
    """The reverse of `unpacked`."""
    if (members := layout.members_of(type)) is None:
        is_alike = numbers.scalar_of(type) is element
        return values.reshaped(vector, type) if is_alike else values.bitcast(vector, element, type)
    rows = rearranged(lambda data: data.reshape(len(data), len(members), -1), vector)
    parts = [rearranged(lambda data, at=at: data[:, at], rows) for at in range(len(members))]
    return tuple(packed(part, element, member) for part, (member, _) in zip(parts, members, strict=True))


def gather(machine: Machine, fragment: Fragment, registers: Datum, type: Type) -> Lanes:
    """The matrix of each team. An element is undefined where the lanes' copies of it differ."""
    members, slots = teams(machine, fragment.lanes), _table(fragment).slots
    held = unpacked(registers, type, fragment.element)
    if held.data.shape[1] != fragment.positions:
        raise Unsupported(f"a lane holds {fragment.positions} elements of {fragment.name}, not {held.data.shape[1]}")
    copies = rearranged(
        lambda data: for_each_lane(data, machine.batch.size)[members].reshape(len(members), -1)[:, slots], held
    )
    matrix = Lanes(copies.data[:, 0], None if copies.undefined is None else copies.undefined.max(axis=1))
    if len(slots) > 1:
        bits = numbers.to_bits(copies.data, fragment.element)
        cause = machine.cause(f"the lanes that must hold the same element of {fragment.name} here hold different ones")
        matrix = matrix.undefined_where((bits != bits[:, :1]).any(axis=1), cause)
    return rearranged(lambda data: data.reshape(len(members), *fragment.shape), matrix)


def spread(machine: Machine, members: Array, held: Lanes) -> Lanes:
    """From a row for each lane of these teams to one for each lane of the batch."""

    def place(data: Array) -> Array:
        result = np.zeros((machine.batch.size, *data.shape[1:]), data.dtype)
        result[members.ravel()] = data
        return result

    return held if members.size == machine.batch.size else rearranged(place, held)


def scatter(machine: Machine, fragment: Fragment, matrix: Lanes, type: Type) -> Datum:
    """What each lane holds of its team's matrix, as a value of `type`. Unused positions are undefined."""
    members, elements = teams(machine, fragment.lanes), _table(fragment).elements
    held = rearranged(lambda data: data.reshape(len(data), -1)[:, elements].reshape(-1, fragment.positions), matrix)
    if elements.min() < 0:
        is_unused = np.tile(elements < 0, len(members)).reshape(held.data.shape)
        held = held.undefined_where(is_unused, machine.cause("this op puts no element there"))
    return packed(spread(machine, members, held), fragment.element, type)


def operand(machine: Machine, op: Operation, name: str) -> Lanes:
    """The matrix in the operand of that name, or in the group of them."""
    group = op.operand_group(name)
    return gather(machine, known_fragments(op)[name], tuple(machine.read(group)), group[0].type)


def _is_unsigned(type: Type) -> bool:
    return isinstance(type, ir.IntegerType) and type.sign == "u"


def factor(matrix: Lanes, element: Type) -> Lanes:
    """In the form to multiply. An integer is signed unless its type is unsigned."""
    return Lanes(numbers.widened(matrix.data, element, signed=not _is_unsigned(element)), matrix.undefined)


def lines_of(left: Lanes, right: Lanes) -> list[Lanes]:
    """For `derived`: an undefined element of a factor spoils a whole row or column of the product."""
    return [
        Lanes(each.data, each.undefined.max(axis=axis, keepdims=True))
        for each, axis in ((left, -1), (right, -2))
        if each.undefined is not None
    ]


def multiply_add(
    machine: Machine,
    left: Lanes,
    right: Lanes,
    start: Lanes,
    type: Type,
    *,
    saturates: bool = False,
    start_type: Type | None = None,
) -> Lanes:
    """`left @ right + start` over the last two axes, where the target chooses the order of the sum.

    `left` (M by K) and `right` (K by N) come from `factor`.
    The result has elements of `type`, and so by default has `start`.
    """
    addend = factor(start, start_type or type)
    if numbers.is_float(type):
        total = left.data @ right.data + addend.data
    else:
        total = left.data.astype(np.int64) @ right.data.astype(np.int64) + addend.data.astype(np.int64)
        if saturates:
            span = 1 << numbers.width_of(type)
            least = 0 if _is_unsigned(type) else -span // 2
            total = np.clip(total, least, least + span - 1)
    result = derived(numbers.fit(total, type), start, *lines_of(left, right))
    return machine.run.roundings.of_products(machine.op, type, left.data, right.data, addend.data, result)


def multiply_operands(
    machine: Machine, op: Operation, names: tuple[str, str, str, str], *, saturates: bool = False
) -> Datum:
    """The meaning of an op with fragments for A, B, C and D = A @ B + C, under these names."""
    a, b, _, d = (known_fragments(op)[name] for name in names)
    left, right, start = (operand(machine, op, name) for name in names[:3])
    total = multiply_add(
        machine, factor(left, a.element), factor(right, b.element), start, d.element, saturates=saturates
    )
    return scatter(machine, d, total, op.result.type)
