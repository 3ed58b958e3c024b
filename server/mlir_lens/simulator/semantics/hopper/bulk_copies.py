"""Copies by the tensor memory accelerator: of a box of a tensor, or of a run of bytes.

The bytes move at once, and count as pending until an mbarrier or a wait for their group says that they have.
"""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.simulator import accesses, alignment, numbers
from mlir_lens.simulator.clock import SyncObject
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.hopper import tensor_maps
from mlir_lens.simulator.semantics.hopper.lanes import by_key, mask_of, numbers_in, workgroup_addresses
from mlir_lens.simulator.semantics.hopper.mbarriers import Mbarriers
from mlir_lens.simulator.semantics.hopper.tensor_maps import UNIT
from mlir_lens.simulator.values import Lanes, index, merged

_READS, _WRITES = "bulk reads", "bulk writes"
_BOX_ALIGNMENT = 128
_BYTES_PER_ELEMENT = 64
"""What the arrays for a copy take."""
_NAN = 0x7FF7_7FF7_7FF7_7FF7
"""Its low 16, 32 or 64 bits are a NaN in every float format of that width."""


class Copies(NamedTuple):
    """Alike ones by some lanes. The addresses have a row for each lane, and a column for each element."""

    lanes: Array
    element: ir.IntegerType
    near: Array
    """In workgroup memory."""
    far: Array
    is_inside: Array
    fill: int = 0


def boxes(machine: Machine, tile: Lanes, descriptor: Lanes, coordinates: Sequence[Lanes]) -> Iterator[Copies]:
    tiles = workgroup_addresses(machine, tile, _BOX_ALIGNMENT, "the tile of a tensor copy")
    corners = [numbers.as_signed(numbers_in(machine, each, "a coordinate").view(np.uint64), 32) for each in coordinates]
    for (address,), lanes in by_key(machine.active, numbers_in(machine, descriptor, "the tensor map")):
        map = tensor_maps.read(machine, address, lanes[0])
        if len(corners) != len(map.box):
            raise machine.fault(f"gives {len(corners)} coordinates for a tensor of rank {len(map.box)}", lanes[0])
        machine.run.memory.require(len(lanes) * prod(map.box) * _BYTES_PER_ELEMENT)
        steps = np.arange(prod(map.box))
        far, is_inside = np.full((1, 1), map.base), np.ones((1, 1), bool)
        places = np.unravel_index(steps, map.box, "F")
        for corner, place, size, stride in zip(corners, places, map.sizes, map.strides, strict=True):
            position = corner[lanes, None] + place
            far, is_inside = far + position * stride, is_inside & (position >= 0) & (position < size)
        near = tensor_maps.swizzled(tiles[lanes, None] + steps * map.element_size, map.row_bytes)
        yield Copies(lanes, ir.IntegerType(8 * map.element_size), near, far, is_inside, _NAN * map.fills_with_nan)


def runs(machine: Machine, near: Lanes, far: Lanes, size: Lanes) -> Iterator[Copies]:
    starts, sizes = workgroup_addresses(machine, near, UNIT, "a bulk copy"), numbers_in(machine, size, "the size")
    alignment.require(machine, far, UNIT, "which a bulk copy needs")
    machine.forbid(sizes % UNIT != 0, f"the size of a bulk copy must be a multiple of {UNIT} bytes")
    others = numbers_in(machine, far, "the address")
    for (count,), lanes in by_key(machine.active, sizes):
        machine.run.memory.require(len(lanes) * count * _BYTES_PER_ELEMENT)
        steps = np.arange(count)
        yield Copies(lanes, ir.I8, starts[lanes, None] + steps, others[lanes, None] + steps, np.ones((1, 1), bool))


def _receivers(machine: Machine, lanes: Array, masks: Array) -> Iterator[tuple[Array, Array]]:
    """For each rank in the cluster: which of the lanes send there, and the same threads of those blocks."""
    batch, launch = machine.batch, machine.batch.launch
    count = prod(launch.cluster)
    machine.forbid(masks >> count != 0, f"the multicast mask names a block that a cluster of {count} lacks")
    for rank in range(count):
        if len(rows := np.flatnonzero(masks[lanes] >> rank & 1)):
            yield rows, batch.in_cluster(rank)[lanes[rows]]


def _bring(machine: Machine, copies: Copies, barriers: Array) -> None:
    """`barriers` has an address for each lane of the batch."""
    lanes, element, mask = copies.lanes, copies.element, mask_of(machine, copies.lanes)
    with machine.clock.asynchronously(machine.op, mask) as transfer:
        loaded = accesses.load(machine, element, index(copies.far), copies.is_inside, by=lanes)
        filled = merged(copies.is_inside, loaded, Lanes(numbers.wrap(np.array([[copies.fill]]), element.width)))
        accesses.store(machine, element, index(copies.near), filled, by=lanes)
    machine.unit(Mbarriers).deliver(barriers, transfer, mask, copies.near.shape[1] * element.width // 8)


def load(machine: Machine, all_copies: Iterator[Copies], barrier: Lanes, multicast: Sequence[Lanes] = ()) -> None:
    """In a multicast, the same thread of each receiving block stands in for the sender, with all that it has seen."""
    barriers = machine.unit(Mbarriers).addresses(barrier)
    for copies in all_copies:
        if not multicast:
            _bring(machine, copies, barriers)
            continue
        for rows, receivers in _receivers(machine, copies.lanes, numbers_in(machine, multicast[0], "the mask")):
            for row, receiver in zip(rows, receivers[:, None], strict=True):
                sender, seen = copies.lanes[row : row + 1], SyncObject()
                machine.clock.release(seen, mask_of(machine, sender))
                machine.clock.acquire(seen, mask_of(machine, receiver))
                near, far, is_inside = (each[row % len(each)][None] for each in copies[2:5])
                own = Copies(receiver, copies.element, near, far, is_inside, copies.fill)
                _bring(machine, own, np.broadcast_to(barriers[sender], barriers.shape))


def store(machine: Machine, all_copies: Iterator[Copies]) -> None:
    """What falls outside the tensor is dropped."""
    for lanes, element, near, far, is_inside, _ in all_copies:
        with machine.clock.asynchronously(machine.op, mask_of(machine, lanes), _READS):
            loaded = accesses.load(machine, element, index(near), is_inside, by=lanes)
        with machine.clock.asynchronously(machine.op, mask_of(machine, lanes), _WRITES):
            accesses.store(machine, element, index(far), loaded, is_inside, by=lanes)


def commit(machine: Machine) -> None:
    for kind in (_READS, _WRITES):
        machine.clock.groups[kind].commit(machine.active)


def wait(machine: Machine, newest_left: int, *, is_only_for_reads: bool) -> None:
    for kind in (_READS,) if is_only_for_reads else (_READS, _WRITES):
        machine.clock.wait_for_groups(machine.op, machine.active, kind, newest_left)
