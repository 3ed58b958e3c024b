"""An mbarrier ends a phase when all the arrivals and all the bytes that it expects have come."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import accesses
from mlir_lens.simulator.clock import WORKGROUP_MEMORY, SyncObject
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.hopper.lanes import by_key, mask_of, numbers_in, workgroup_addresses
from mlir_lens.simulator.transfers import Transfer
from mlir_lens.simulator.values import Lanes, index

SIZE = 8
_MOST = 2**20 - 1
"""Of arrivals, and of bytes."""


class _Origin(NamedTuple):
    op: Operation
    lanes: Array
    """The positions of those that have initialized an mbarrier."""
    time: int


@dataclass
class Mbarrier:
    expected: int
    pending: int
    origin: _Origin
    bytes: int = 0
    """Those that it has been told to expect, less those that have come."""
    phase: int = 0
    released: SyncObject = field(default_factory=SyncObject)
    completed: SyncObject = field(default_factory=SyncObject)
    """What had been released when the last phase ended."""

    def lack(self) -> str:
        arrivals = [f"{self.pending} of its {self.expected} arrivals"] if self.pending else []
        expected = [f"{self.bytes} bytes that no copy brings"] if self.bytes > 0 else []
        return " and ".join(arrivals + expected)


class _PhaseWait:
    """Until each lane's mbarrier has left the phase of that parity."""

    def __init__(self, machine: Machine, groups: list[tuple[Mbarrier, Array]], parities: Array) -> None:
        self._size, self._groups, self._parities = machine.batch.size, groups, parities

    def is_over(self) -> Array:
        over = np.zeros(self._size, bool)
        for barrier, lanes in self._groups:
            over[lanes] = (self._parities[lanes] ^ barrier.phase) & 1
        return over

    def explain(self, lane: int) -> str:
        barrier = next(barrier for barrier, lanes in self._groups if lane in lanes)
        return f"waits for phase {barrier.phase} of an mbarrier, which lacks {barrier.lack()}"


class Mbarriers:
    """Each method acts for the active lanes."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._barriers: dict[tuple[int, int], Mbarrier] = {}

    def addresses(self, address: Lanes) -> Array:
        return workgroup_addresses(self._machine, address, SIZE, "an mbarrier")

    def _at(self, addresses: Array, lanes: Array) -> Iterator[tuple[Mbarrier, Array]]:
        for (block, address), own in by_key(lanes, self._machine.batch.block, addresses):
            if (barrier := self._barriers.get((block, address))) is None:
                raise self._machine.fault("uses an mbarrier that is not initialized", own[0])
            self._require_seen(barrier.origin, own)
            yield barrier, own

    def _require_seen(self, origin: _Origin, lanes: Array) -> None:
        """It only warns, since MLIR's own tests for real GPUs leave this barrier out.

        A cluster may publish its mbarriers by a fence of their own and a relaxed barrier, which we do not follow.
        """
        machine, clock = self._machine, self._machine.clock
        if origin.time <= clock.settled or machine.batch.launch.cluster != (1, 1, 1):
            return
        lanes, first = lanes[~np.isin(lanes, origin.lanes)], clock.numbers[origin.lanes[0]]
        others, times = np.full(len(lanes), first), np.full(len(lanes), origin.time)
        if (is_early := clock.is_unordered(WORKGROUP_MEMORY, lanes, others, times)).any():
            message = "race: uses an mbarrier that another thread initialized with no barrier between"
            note = origin.op, f"{machine.batch.launch.describe(first)} initialized it here"
            machine.run.findings.warn(machine.fault(message, lanes[is_early.argmax()], [note]))

    def _each(self, address: Lanes) -> Iterator[tuple[Mbarrier, Array]]:
        return self._at(self.addresses(address), self._machine.active)

    def _counts(self, count: Lanes, what: str, least: int) -> Array:
        counts = numbers_in(self._machine, count, what)
        self._machine.forbid((counts < least) | (counts > _MOST), f"{what} must be from {least} to {_MOST:,}")
        return counts

    def _settle(self, barrier: Mbarrier, lane: int) -> None:
        """A copy's bytes come in pieces, so the count passes 0 on its way below. The rest go to the next phase."""
        if barrier.pending == 0 and barrier.bytes < 0:
            excess = f"the mbarrier gets {-barrier.bytes} bytes more than it expects"
            message = f"wrong transaction count: {excess}, so its phase can end before they have come"
            self._machine.run.findings.report(self._machine.fault(message, lane))
        if barrier.pending == 0 and barrier.bytes <= 0:
            barrier.phase += 1
            barrier.pending, barrier.completed = barrier.expected, copy(barrier.released)

    def initialize(self, address: Lanes, count: Lanes) -> None:
        machine = self._machine
        addresses, counts = self.addresses(address), self._counts(count, "the count of an mbarrier", 1)
        accesses.store(machine, ir.I64, index(addresses), index(counts))
        for (block, own, expected), lanes in by_key(machine.active, machine.batch.block, addresses, counts):
            self._barriers[block, own] = Mbarrier(expected, expected, _Origin(machine.op, lanes, machine.clock.now))

    def invalidate(self, address: Lanes) -> None:
        addresses = self.addresses(address)
        for _, (lane, *_) in self._at(addresses, self._machine.active):
            del self._barriers[self._machine.batch.block[lane], addresses[lane]]

    def expect(self, address: Lanes, byte_count: Lanes, sign: int = 1) -> None:
        counts = self._counts(byte_count, "a transaction count", 0)
        for barrier, lanes in self._each(address):
            barrier.bytes += sign * int(counts[lanes].sum())
            self._settle(barrier, lanes[0])

    def arrive(
        self,
        address: Lanes,
        count: Lanes | None = None,
        *,
        byte_count: Lanes | None = None,
        releases: bool = True,
        drops: bool = False,
        may_complete: bool = True,
    ) -> Lanes:
        """Gives the phase in which each lane has arrived."""
        machine, phases = self._machine, np.zeros(self._machine.batch.size, np.int64)
        counts = self._counts(count or index(1), "the count of an arrival", 1)
        byte_counts = self._counts(byte_count or index(0), "a transaction count", 0)
        for barrier, waiting in self._each(address):
            while len(waiting):
                fitting = int(np.searchsorted(np.cumsum(counts[waiting]), barrier.pending, "right"))
                if not fitting:
                    message = f"arrives too often: phase {barrier.phase} of the mbarrier lacks only {barrier.lack()}"
                    raise machine.fault(message, waiting[0])
                lanes, waiting = waiting[:fitting], waiting[fitting:]
                phases[lanes], arrivals = barrier.phase, int(counts[lanes].sum())
                if releases:
                    machine.clock.release(barrier.released, mask_of(machine, lanes))
                barrier.bytes += int(byte_counts[lanes].sum())
                barrier.pending -= arrivals
                barrier.expected -= arrivals * drops
                if not may_complete and barrier.pending == barrier.bytes == 0:
                    raise machine.fault("ends the phase of the mbarrier, which this op must not", lanes[-1])
                self._settle(barrier, lanes[-1])
        return index(phases)

    def deliver(self, addresses: Array, transfer: Transfer, lanes: Array, byte_count: int = 0) -> None:
        """The share of each of these lanes, of that many bytes, is complete for those who see the phase end."""
        for barrier, own in self._at(addresses, lanes):
            self._machine.clock.release_when_finished(barrier.released, transfer, mask_of(self._machine, own))
            barrier.bytes -= byte_count * len(own)
            self._settle(barrier, own[0])

    def _acquire(self, groups: list[tuple[Mbarrier, Array]], chosen: Array) -> None:
        for barrier, lanes in groups:
            if len(own := lanes[chosen[lanes]]):
                self._machine.clock.acquire(barrier.completed, mask_of(self._machine, own))

    def wait(self, address: Lanes, phase: Lanes) -> None:
        machine, groups = self._machine, list(self._each(address))
        machine.strands.wait(_PhaseWait(machine, groups, numbers_in(machine, phase, "the phase")))
        self._acquire(groups, machine.active)

    def test(self, address: Lanes, phase: Lanes, *, acquires: bool = True) -> Lanes:
        """Whether that phase is over. Only its parity counts, also where it comes from an arrival."""
        machine, groups = self._machine, list(self._each(address))
        over = _PhaseWait(machine, groups, numbers_in(machine, phase, "the phase")).is_over()
        self._acquire(groups, over & acquires)
        result = Lanes(over.astype(np.uint64))
        return machine.strands.polled(address, result) if (machine.active & ~over).any() else result
