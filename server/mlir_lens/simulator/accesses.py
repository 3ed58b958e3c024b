"""Loads, stores and atomic updates by the active lanes, with the checks on them."""

from collections.abc import Callable, Iterator
from math import prod

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Type
from mlir_lens.simulator import buffer_bounds, layout, numbers
from mlir_lens.simulator.access_checks import Part, follow_streams, missing, read_uninitialized, report, require_reach
from mlir_lens.simulator.clock import Fence
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import Allocation, grouped_by_allocation, split_addresses
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.races import History
from mlir_lens.simulator.signals import Turns
from mlir_lens.simulator.values import Datum, Lanes, derived, padded, rearranged

_BYTES_PER_ADDRESS = 32
"""What the arrays for one access take while it is made."""
_LONGEST_STRING = 1 << 16


_Piece = tuple[Array, Lanes]
"""Some places among an op's elements, and what was found for them."""


def moved(address: Lanes, distance: int | Array) -> Lanes:
    steps = np.asarray(distance)
    return derived((padded(address.integers, steps.ndim) + steps).view(np.uint64), address)


def element_addresses(machine: Machine, address: Lanes, shape: tuple[int, ...], stride: int) -> Lanes:
    """The addresses of the elements of an array that starts there."""
    machine.run.memory.require(prod(shape) * machine.batch.size * _BYTES_PER_ADDRESS)
    steps = np.arange(prod(shape)).reshape((1,) * address.data.ndim + shape) * stride
    return moved(address, steps)


def _shape(machine: Machine, address: Lanes, by: Array | None) -> tuple[int, ...]:
    return (machine.batch.size if by is None else len(by), *address.data.shape[1:])


def _wanted(machine: Machine, address: Lanes, mask: Array | None, by: Array | None) -> tuple[Array, Array, Array]:
    """The places, the lanes and the addresses of the accesses that are made."""
    shape, positions = _shape(machine, address, by), machine.batch.positions
    if by is None and mask is None and address.data.shape == positions.shape and machine.active.all():
        return positions, positions, address.integers
    wanted = padded(machine.active if by is None else np.ones(1, bool), len(shape))
    places = np.flatnonzero(np.broadcast_to(wanted if mask is None else wanted & mask, shape))
    rows = places // prod(shape[1:])
    return places, rows if by is None else by[rows], np.broadcast_to(address.integers, shape).reshape(-1)[places]


def _parts(
    machine: Machine, address: Lanes, size: int, mask: Array | None, verb: str, by: Array | None = None
) -> Iterator[Part]:
    if size > 8:
        raise Unsupported("memory holds no integers above 64 bits")
    if reach := machine.run.buffers.followed(address, size, mask):
        address, mask = reach.address, buffer_bounds.written(machine, reach)
    machine.require_defined(address, f"{verb} at an address that is undefined", mask)
    places, lanes, addresses = _wanted(machine, address, mask, by)
    for start, chosen, own_offsets in grouped_by_allocation(addresses):
        own_lanes = lanes[chosen]
        if (allocation := machine.run.memory.at(start)) is None:
            raise missing(machine, start, verb, own_lanes[0])
        require_reach(machine, allocation, verb, own_lanes[0])
        if own_offsets.min() < 0 or own_offsets.max() > allocation.size - size:
            at = ((own_offsets < 0) | (own_offsets > allocation.size - size)).argmax()
            place = f"{size} bytes at offset {own_offsets[at]} of {allocation.name}, which has {allocation.size}"
            raise machine.fault(f"out of bounds: {verb} {place}", own_lanes[at])
        meter, is_by_threads = machine.run.meter, by is None and machine.batch.launch is not HOST
        if meter and is_by_threads and meter.wants(machine.op, allocation.space):
            elements = prod(address.data.shape[1:]), size
            meter.note(machine.op, allocation.space, places[chosen], own_offsets, elements, writes=verb != "reads")
        if allocation.space is not MemorySpace.GLOBAL:
            copies = own_lanes if allocation.space is MemorySpace.PRIVATE else machine.batch.block[own_lanes]
            own_offsets = own_offsets + copies * allocation.pitch
        cells = allocation.cells_at(own_offsets, size)
        count = len(cells) // len(own_lanes)
        part = Part(allocation, places[chosen], cells, own_lanes if count == 1 else np.repeat(own_lanes, count))
        if allocation.space is MemorySpace.GLOBAL:
            follow_streams(machine, part, verb)
        yield part


def _history(machine: Machine, allocation: Allocation) -> History | None:
    if machine.batch.launch is HOST or allocation.space is MemorySpace.PRIVATE:
        return None
    machine.clock.ops.append(machine.op)
    return allocation.history(machine.clock)


def _fetch(machine: Machine, part: Part, type: Type, *, may_be_blank: bool = False) -> Lanes:
    allocation = part.allocation
    data = numbers.from_bits(allocation.cells[part.cells].view(f"u{layout.size_of(type)}"), type)
    if allocation.causes is None or not (causes := allocation.causes[part.cells]).any():
        return Lanes(data)
    if allocation.space is MemorySpace.WORKGROUP and (blanks := causes == allocation.blank).any():
        causes[blanks] = 0 if may_be_blank else read_uninitialized(machine, part, int(blanks.argmax()))
    return Lanes(data, causes.reshape(len(data), -1).max(axis=1))


def _put(machine: Machine, part: Part, type: Type, value: Lanes) -> Array:
    """Gives the cells that it has tried to write."""
    allocation, count = part.allocation, len(part.cells) // len(part.places)
    if value.undefined is not None and value.undefined.any():
        if allocation.space is not MemorySpace.PRIVATE and not machine.run.keeps_undefined:
            at = int((value.undefined != 0).argmax())
            fault = machine.undefined("stores a value that is undefined", part.lanes[at * count], value.undefined[at])
            machine.run.findings.report(fault)
            value = Lanes(value.data)  # so that it is not reported again wherever it is read
        else:
            allocation.track_causes()
    bits = numbers.to_bits(value.data, type).astype(f"u{layout.size_of(type)}").view(allocation.cells.dtype)
    if value.undefined is not None:  # so that undefined values never look like a race
        bits = np.where(np.repeat(value.undefined, count) != 0, 0, bits).astype(bits.dtype)
    allocation.cells[part.cells], allocation.last_store = bits, machine.op
    if allocation.causes is not None:
        allocation.causes[part.cells] = np.repeat(value.causes, count)
    return bits


def _picked(value: Lanes, shape: tuple[int, ...], places: Array) -> Lanes:
    return rearranged(lambda data: np.broadcast_to(padded(data, len(shape)), shape).reshape(-1)[places], value)


def _assembled(type: Type, shape: tuple[int, ...], pieces: list[_Piece], *, are_in_order: bool = False) -> Lanes:
    if len(pieces) == 1 and len(pieces[0][0]) == prod(shape) and are_in_order:
        return rearranged(lambda data: data.reshape(shape), pieces[0][1])
    data, causes = np.zeros(prod(shape), numbers.dtype_of(type)), None
    for places, piece in pieces:
        data[places] = piece.data
        if piece.undefined is not None:
            causes = np.zeros(len(data), np.int32) if causes is None else causes
            causes[places] = piece.undefined
    return Lanes(data.reshape(shape), None if causes is None else causes.reshape(shape))


def _by_elements(machine: Machine, type: Type, address: Lanes) -> tuple[Type, Lanes]:
    if not isinstance(type, ir.VectorType):
        return type, address
    shape = numbers.shape_of(type)
    rows = element_addresses(machine, address, shape[:-1], layout.size_of(type) // prod(shape[:-1]))
    return type.element, element_addresses(machine, rows, shape[-1:], layout.size_of(type.element))


def load(machine: Machine, type: Type, address: Lanes, mask: Array | None = None, by: Array | None = None) -> Datum:
    """A lane may have an array of addresses, and `mask` may leave some of them out.

    Where few lanes move much, `by` has their positions in order. The arrays then have a row for each of those only.
    """
    if (members := layout.members_of(type)) is not None:
        return tuple(load(machine, member, moved(address, offset)) for member, offset in members)
    type, address = _by_elements(machine, type, address)
    if reach := machine.run.buffers.followed(address, layout.size_of(type), mask):
        return buffer_bounds.loaded(machine, reach, load(machine, type, reach.address, reach.is_made, by))
    pieces = []
    for part in _parts(machine, address, layout.size_of(type), mask, "reads", by):
        pieces.append((part.places, _fetch(machine, part, type)))
        if history := _history(machine, part.allocation):
            report(machine, part, history.read(part.lanes, part.cells), "reads")
    return _assembled(type, _shape(machine, address, by), pieces, are_in_order=True)


def store(
    machine: Machine, type: Type, address: Lanes, value: Datum, mask: Array | None = None, by: Array | None = None
) -> None:
    if (members := layout.members_of(type)) is not None:
        for (member, offset), each in zip(members, value, strict=True):
            store(machine, member, moved(address, offset), each)
        return
    type, address = _by_elements(machine, type, address)
    shape = _shape(machine, address, by)
    for part in _parts(machine, address, layout.size_of(type), mask, "writes", by):
        old = part.allocation.cells[part.cells]
        new = _put(machine, part, type, _picked(value, shape, part.places))
        if history := _history(machine, part.allocation):
            race = history.write(part.lanes, part.cells, old, new, part.allocation.cells[part.cells])
            report(machine, part, race, "writes")


Update = Callable[[Lanes, Array], Lanes]
"""From what some lanes find, and the positions of these lanes, to what they leave."""


def _updated(machine: Machine, type: Type, address: Lanes, *, is_partial: bool) -> Iterator[Part]:
    if isinstance(type, ir.VectorType):
        raise Unsupported("it has no atomics on vectors")
    for part in _parts(machine, address, layout.size_of(type), None, "updates"):
        if history := _history(machine, part.allocation):
            report(machine, part, history.update(part.lanes, part.cells, is_recorded=not is_partial), "updates")
        yield part


def _some_of(part: Part, chosen: Array) -> Part:
    cells, lanes = (each.reshape(len(part.places), -1)[chosen].ravel() for each in (part.cells, part.lanes))
    return Part(part.allocation, part.places[chosen], cells, lanes)


def _queues(part: Part) -> tuple[Array, Array]:
    """The accesses, sorted by their place; and for each, how many to that place come before it."""
    cells = part.cells[:: len(part.cells) // len(part.places)]
    order = np.argsort(cells, kind="stable")
    return order, np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])


def _in_rounds(machine: Machine, part: Part, type: Type, change: Update, *, is_partial: bool) -> Iterator[_Piece]:
    """The first access to each place, then the second to each, and so on."""
    order, turns = _queues(part)
    for chosen in np.split(order[np.argsort(turns, kind="stable")], np.cumsum(np.bincount(turns))[:-1]):
        turn = _some_of(part, chosen)
        found = _fetch(machine, turn, type, may_be_blank=is_partial)
        _put(machine, turn, type, change(found, turn.places))
        yield turn.places, found


def update(machine: Machine, type: Type, address: Lanes, change: Update, *, is_partial: bool = False) -> Lanes:
    """Atomically, in the order of the lanes. Gives what each one found.

    `is_partial` is for the updates from which wider atomics and narrower stores are built. Those go with plain loads of
    the same word, and may find parts of it uninitialized.
    """
    parts = _updated(machine, type, address, is_partial=is_partial)
    pieces = [piece for part in parts for piece in _in_rounds(machine, part, type, change, is_partial=is_partial)]
    return machine.strands.polled(address, _assembled(type, (machine.batch.size,), pieces))


def add(machine: Machine, type: Type, address: Lanes, addends: Array, change: Update) -> Lanes:
    """An `update` whose `change` adds. Where many lanes add to few places, NumPy sums each place's queue at once."""
    pieces: list[_Piece] = []
    for part in _updated(machine, type, address, is_partial=False):
        order, turns = _queues(part)
        starts = np.flatnonzero(turns == 0)
        if len(starts) > turns.max():
            pieces += _in_rounds(machine, part, type, change, is_partial=False)
            continue
        for queue in np.split(order, starts[1:]):
            first, lanes = _some_of(part, queue[:1]), part.places[queue]
            found = _fetch(machine, first, type)
            totals = derived(numbers.fit(np.add.accumulate(np.concatenate([found.data, addends[lanes]])), type), found)
            _put(machine, first, type, rearranged(lambda data: data[-1:], totals))
            pieces.append((lanes, rearranged(lambda data: data[:-1], totals)))
    return machine.strands.polled(address, _assembled(type, (machine.batch.size,), pieces))


def pass_on_releases(
    machine: Machine, type: Type, address: Lanes, ordering: Fence, has_written: Array, *, has_read: bool
) -> None:
    """After an atomic op: its lanes release to their places, and observe what had been released there."""
    lanes = np.flatnonzero(machine.active)
    for part in _parts(
        machine, _picked(address, machine.active.shape, lanes), layout.size_of(type), None, "updates", lanes
    ):
        if history := _history(machine, part.allocation):
            order, width = _queues(part)[0], len(part.cells) // len(part.places)
            own = part.lanes[::width][order]
            turns = Turns(own, part.cells[::width][order], has_written[own], has_read)
            history.signals.pass_on(turns, ordering, is_acted_upon=machine.clock.atomics.is_acted_upon(machine.op))


def bytes_at(machine: Machine, address: int, lane: int) -> bytes:
    """From there towards the end of the allocation, as that lane sees them."""
    starts, offsets = split_addresses(np.array([address]))
    if (allocation := machine.run.memory.at(int(starts[0]))) is None or not 0 <= offsets[0] <= allocation.size:
        raise missing(machine, int(starts[0]), "reads", lane)
    copy = {MemorySpace.WORKGROUP: machine.batch.block[lane], MemorySpace.PRIVATE: lane}.get(allocation.space, 0)
    own = allocation.cells.view(np.uint8)[copy * allocation.pitch :][: allocation.size]
    return own[offsets[0] :][:_LONGEST_STRING].tobytes()
