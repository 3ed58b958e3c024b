"""Barriers for some warps of a block, and for the blocks of a cluster. Threads may reach one at different ops."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import prod

import numpy as np

from mlir_lens.simulator.clock import Fence, SyncObject
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.member_masks import WARP_SIZE
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import groups
from mlir_lens.simulator.semantics.hopper.lanes import by_key, mask_of, numbers_in
from mlir_lens.simulator.values import Lanes

_BARRIER_COUNT = 16


@dataclass
class _Round:
    number: int
    expected: int
    arrived: int = 0
    waiters: list[int] = field(default_factory=list)
    released: SyncObject = field(default_factory=SyncObject)


class NamedBarriers:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._rounds: dict[tuple[int, int], _Round] = {}
        self._may_leave = np.zeros(machine.batch.size, bool)
        missing = np.repeat((~machine.batch.exists).reshape(-1, WARP_SIZE).sum(axis=1), WARP_SIZE)
        self._weights = 1 + missing * (machine.batch.lane == 0)
        """A warp counts as a whole one, also where the block ends inside it."""

    def is_over(self) -> Array:
        return self._may_leave

    def explain(self, lane: int) -> str:
        own = next(each for each in self._rounds.values() if lane in each.waiters)
        return f"waits at barrier {own.number}, which {own.arrived} of {own.expected} threads have reached"

    def arrive(self, number: Lanes, count: Lanes, *, waits: bool) -> None:
        machine = self._machine
        numbers, counts = numbers_in(machine, number, "the barrier"), numbers_in(machine, count, "the thread count")
        machine.forbid(numbers >= _BARRIER_COUNT, f"the number of a barrier must be below {_BARRIER_COUNT}")
        machine.forbid(
            (counts == 0) | (counts % WARP_SIZE != 0), f"a barrier counts whole warps of {WARP_SIZE} threads"
        )
        new = machine.active & ~self._may_leave
        if waits and self._is_plain(new, numbers, counts):
            groups.meet_block(machine, Fence())
            return
        machine.member_masks.reach_barrier(machine.op, new)
        for (block, own, expected), lanes in by_key(new, machine.batch.block, numbers, counts):
            self._count(block, own, expected, lanes, waits=waits)
        if waits:
            machine.strands.wait(self)
            self._may_leave &= ~machine.active

    def _is_plain(self, new: Array, numbers: Array, counts: Array) -> bool:
        """Whether whole blocks meet at this one op, which the clock follows faster."""
        batch = self._machine.batch
        is_for_all = (counts == batch.launch.lanes_per_block).all() and (numbers == numbers[0]).all()
        return bool(is_for_all and not self._rounds and np.array_equal(new, batch.exists))

    def _count(self, block: int, number: int, expected: int, left: Array, *, waits: bool) -> None:
        machine = self._machine
        while len(left):
            own = self._rounds.setdefault((block, number), _Round(number, expected))
            if own.expected != expected:
                message = f"counts {expected} threads at barrier {number}, where others count {own.expected}"
                raise machine.fault(message, left[0])
            needed = int(np.searchsorted(np.cumsum(self._weights[left]), expected - own.arrived)) + 1
            lanes, left = left[:needed], left[needed:]
            machine.clock.release(own.released, mask_of(machine, lanes))
            own.arrived += int(self._weights[lanes].sum())
            own.waiters += lanes.tolist() if waits else []
            if own.arrived >= expected:
                del self._rounds[block, number]
                waiters = mask_of(machine, np.array(own.waiters, int))
                machine.clock.acquire(own.released, waiters)
                self._may_leave |= waiters


class ClusterBarriers:
    """A thread that has ended counts as having arrived."""

    def __init__(self, machine: Machine) -> None:
        batch = machine.batch
        self._machine = machine
        self._clusters = np.unique(batch.flat_id("cluster_id", "cluster_dim"), return_inverse=True)[1]
        self._arrivals, self._waits = np.zeros((2, batch.size), np.int64)
        self._released: dict[tuple[int, int], SyncObject] = defaultdict(SyncObject)
        """By the cluster and the parity of the round. No thread can be two rounds ahead of another."""

    def is_over(self) -> Array:
        fewest, running = np.full(self._clusters.max() + 1, np.iinfo(np.int64).max), ~self._machine.strands.ended
        np.minimum.at(fewest, self._clusters[running], self._arrivals[running])
        return np.asarray(fewest[self._clusters] > self._waits)

    def explain(self, lane: int) -> str:
        launch = self._machine.batch.launch
        arrived = np.count_nonzero((self._clusters == self._clusters[lane]) & (self._arrivals > self._waits[lane]))
        count = prod(launch.cluster) * prod(launch.block)
        return f"waits at the barrier of its cluster, which {arrived} of {count} threads have reached"

    def arrive(self, *, releases: bool) -> None:
        machine = self._machine
        machine.forbid(self._arrivals > self._waits, "arrives at the barrier of its cluster again before it has waited")
        for (cluster, parity), lanes in by_key(machine.active & releases, self._clusters, self._waits % 2):
            machine.clock.release(self._released[cluster, parity], mask_of(machine, lanes))
        self._arrivals += machine.active

    def wait(self) -> None:
        machine = self._machine
        machine.strands.wait(self)
        for (cluster, parity), lanes in by_key(machine.active, self._clusters, self._waits % 2):
            machine.clock.acquire(self._released[cluster, parity], mask_of(machine, lanes))
        self._waits += machine.active
