"""A `.sync` op of PTX waits until each lane in its mask runs it with that mask too, or has exited.

The run goes on without an absent lane, which may be about to exit. It stops if that lane comes to wait for the others.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Fault, Unsupported
from mlir_lens.simulator.grid import Batch
from mlir_lens.simulator.numbers import Array

WARP_SIZE = 32
_BITS = np.uint64(1) << np.arange(WARP_SIZE, dtype=np.uint64)


class _Wait(NamedTuple):
    waiters: Array
    """For each lane, a bit for each lane of its warp that waits for it."""
    masks: Array
    """For each lane, the mask that names it."""


def _in_warp(flags: Array) -> Array:
    """For each lane, a bit for each flagged lane of its warp."""
    return np.repeat(np.bitwise_or.reduce(flags.reshape(-1, WARP_SIZE) * _BITS, axis=1), WARP_SIZE)


def _groups(active: Array, masks: Array) -> Iterator[tuple[Array, Array]]:
    """The lanes of each warp that have one mask, and that mask for the whole warp."""
    while active.any():
        firsts = active.reshape(-1, WARP_SIZE).argmax(axis=1) + np.arange(0, len(active), WARP_SIZE)
        mask = np.repeat(masks[firsts], WARP_SIZE)
        yield (same := active & (masks == mask)), mask
        active = active & ~same


class MemberMasks:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._waits: dict[Operation, _Wait] = {}

    def synchronize(self, op: Operation, active: Array, masks: Array) -> None:
        """A lane that its own mask leaves out waits for nobody."""
        own = _BITS[self._batch.lane]
        active = active & (masks & own != 0)
        active = active & ~self._join(op, active, masks)
        for lanes, mask in _groups(active, masks):
            if (absent := self._batch.exists & ~lanes & (mask & own != 0)).any():
                waiters = _in_warp(lanes) * absent
                known = self._waits.get(op, _Wait(waiters, mask))
                self._waits[op] = _Wait(known.waiters | waiters, np.where(waiters != 0, mask, known.masks))

    def reach_barrier(self, op: Operation, active: Array) -> None:
        for earlier, wait in self._waits.items():
            self._forbid(earlier, op, active & (wait.waiters != 0))

    def _join(self, op: Operation, active: Array, masks: Array) -> Array:
        """Gives the lanes that meet, at this op in another branch, those that wait for them."""
        joined = np.zeros_like(active)
        for earlier, wait in self._waits.items():
            needed = active & (wait.waiters & masks != 0)
            is_alike = earlier.name == op.name and earlier.attributes == op.attributes
            meets = needed & is_alike & (masks == wait.masks) & (wait.waiters & _in_warp(active) == 0)
            self._forbid(earlier, op, needed & ~meets)
            if meets.any() and op.results:
                raise Unsupported("lanes in different branches exchange values through it")
            wait.waiters[meets] = 0
            joined |= meets
        return joined

    def _forbid(self, earlier: Operation, op: Operation, stuck: Array) -> None:
        if stuck.any():
            batch, lane = self._batch, int(stuck.argmax())
            waiters = int(self._waits[earlier].waiters[lane])
            waiter = batch.numbers[lane] - batch.lane[lane] + (waiters & -waiters).bit_length() - 1
            message = f"its member mask names lane {batch.lane[lane]}, which neither runs this op with it nor exits"
            note = op, f"{batch.launch.describe(batch.numbers[lane])} waits here instead"
            raise Fault(earlier, f"{batch.launch.describe(waiter)}: {message}", [note])
