"""Allocations. The high bits of an address name one, so an access that strays never lands in another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mlir_lens.analysis.data_layout import rounded_up
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Operation
from mlir_lens.simulator.clock import GLOBAL_MEMORY, WORKGROUP_MEMORY, Clock
from mlir_lens.simulator.faults import Remark
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.races import History
from mlir_lens.simulator.streams import PendingAccesses, Task

_OFFSET_BITS = 40
_WIDEST_CELL = 8


class Allocation:
    """A copy of `size` bytes for each block or lane that has its own, held as cells no wider than any access."""

    def __init__(
        self, name: str, size: int, space: MemorySpace, copies: int, blank: int, charge: Callable[[int], None]
    ):
        self.name = name
        self.size = size
        self.space = space
        self.pitch = rounded_up(size, _WIDEST_CELL)
        self.blank = blank
        """Why a cell that was never written is undefined; 0 where it holds zero."""
        self.charged = 0
        self._charge = charge
        self._pay(self.pitch * copies)
        self.cells: Array = np.zeros(self.pitch * copies // _WIDEST_CELL, np.uint64)
        self.causes: Array | None = None
        self.last_store: Operation | None = None
        self.only_for_host: Remark | None = None
        """Where it came from, while no kernel may reach it."""
        self.pending = PendingAccesses()
        self._paid_for_pending = 0
        self._history: History | None = None
        if blank:
            self.track_causes()

    def _pay(self, size: int) -> None:
        self._charge(size)
        self.charged += size

    def track_causes(self) -> Array:
        if self.causes is None:
            self._pay(4 * len(self.cells))
            self.causes = np.full(len(self.cells), self.blank, np.int32)
        return self.causes

    def history(self, clock: Clock) -> History:
        if self._history is None:
            self._pay(History.BYTES_PER_CELL * len(self.cells))
            memory = WORKGROUP_MEMORY if self.space is MemorySpace.WORKGROUP else GLOBAL_MEMORY
            self._history = History(clock, memory, len(self.cells))
        return self._history

    def add_pending(self, task: Task, verb: str, cells: Array) -> None:
        self.pending.add(task, verb, cells, len(self.cells))
        size = sum(layer.numbers.nbytes for layer in self.pending.layers)
        self._pay(size - self._paid_for_pending)
        self._paid_for_pending = size

    def forget_history(self) -> None:
        if self._history:
            self._pay(-History.BYTES_PER_CELL * len(self.cells))
            self._history = None

    def cells_at(self, offsets: Array, size: int) -> Array:
        """Those of accesses of `size` bytes each, in one row."""
        bits = int(np.bitwise_or.reduce(offsets)) | size | self.cells.itemsize
        if (grain := bits & -bits) < self.cells.itemsize:
            self._split_cells(self.cells.itemsize // grain)
        first: Array = offsets >> grain.bit_length() - 1
        return first if size == grain else (first[:, None] + np.arange(size // grain)).ravel()

    def _split_cells(self, parts: int) -> None:
        shadow = 4 * (self.causes is not None) + History.BYTES_PER_CELL * (self._history is not None)
        self._pay(shadow * len(self.cells) * (parts - 1))
        self.cells = self.cells.view(f"u{self.cells.itemsize // parts}")
        if self.causes is not None:
            self.causes = np.repeat(self.causes, parts)
        if self._history:
            self._history.split_cells(parts)
        self.pending.split_cells(parts)


class MemoryLimit(Exception):
    """The argument is the number of bytes that would be in use."""


class Freed(NamedTuple):
    name: str
    op: Operation


class Memory:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.allocations: dict[int, Allocation] = {}
        self._freed: dict[int, Freed] = {}
        self._used = 0
        self._last_number = 0

    def require(self, size: int) -> None:
        if self._used + size > self.limit:
            raise MemoryLimit(self._used + size)

    def charge(self, size: int) -> None:
        self.require(size)
        self._used += size

    def allocate(
        self, name: str, size: int, space: MemorySpace = MemorySpace.GLOBAL, copies: int = 1, blank: int = 0
    ) -> int:
        self._last_number += 1
        self.allocations[self._last_number] = Allocation(name, size, space, copies, blank, self.charge)
        return self._last_number << _OFFSET_BITS

    def at(self, address: int) -> Allocation | None:
        return self.allocations.get(address >> _OFFSET_BITS)

    def freed_at(self, address: int) -> Freed | None:
        return self._freed.get(address >> _OFFSET_BITS)

    def keep_for_host(self, address: int, origin: Remark | None) -> None:
        """Without an origin, kernels may reach it again."""
        if allocation := self.at(address):
            allocation.only_for_host = origin

    def free(self, address: int, op: Operation | None = None) -> None:
        """`op` is the one that asks for it, where its life does not just end."""
        if allocation := self.allocations.pop(address >> _OFFSET_BITS, None):
            self._used -= allocation.charged
            if op:
                self._freed[address >> _OFFSET_BITS] = Freed(allocation.name, op)


def split_addresses(addresses: Array) -> tuple[Array, Array]:
    """The start of the nearest allocation, and the offset from it, which may be negative."""
    starts = (addresses + (1 << _OFFSET_BITS - 1)) & -(1 << _OFFSET_BITS)
    return starts, addresses - starts


def grouped_by_allocation(addresses: Array) -> Iterator[tuple[int, Array | slice, Array]]:
    """The start of each allocation that they are near, which of them are, and their offsets."""
    if not len(addresses):
        return
    (first, last), _ = split_addresses(np.array([addresses.min(), addresses.max()]))
    if first == last:
        yield int(first), slice(None), addresses - first
        return
    starts, offsets = split_addresses(addresses)
    for start in np.unique(starts).tolist():
        yield start, (chosen := starts == start), offsets[chosen]
