"""Which accesses of other threads the barriers, fences and waits of a launch have put before a lane's own.

`active` and `lanes` are masks over the batch, unless they are said to be positions. Nothing here needs all lanes to be
at one op.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.atomic_uses import AtomicUses
from mlir_lens.simulator.grid import Batch, Launch
from mlir_lens.simulator.knowledge import Knowledge, Released
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.streams import Task
from mlir_lens.simulator.transfers import NEVER, CommitGroups, Transfer

WORKGROUP_MEMORY, GLOBAL_MEMORY = ALL_MEMORY = 0, 1


class Scope(IntEnum):
    """The threads for which a fence or an atomic orders memory. A cluster counts as the device."""

    SUBGROUP = 0
    BLOCK = 1
    DEVICE = 2


class Fence(NamedTuple):
    """What a fence, a barrier or an atomic orders."""

    memories: Sequence[int] = ALL_MEMORY
    releases: bool = True
    acquires: bool = True
    scope: Scope = Scope.BLOCK


@dataclass
class SyncObject:
    """What has been released to a phase of an mbarrier, or to a named barrier. A copy keeps what it holds now."""

    state: int = 0


class Clock:
    """Counts the ops that access memory. A barrier orders what is released before it and acquired after.

    Its arrays hold a time for each memory and lane.
    """

    def __init__(self, launch: Launch, task: Task | None = None, atomics: AtomicUses | None = None) -> None:
        self._launch = launch
        self.task = task
        """The work on a stream that these accesses belong to."""
        self.atomics = atomics or AtomicUses()
        self.ops: list[Operation] = []
        self.knowledge = Knowledge(launch)

    def start(self, batch: Batch) -> None:
        self.numbers = batch.numbers
        times = np.zeros((6, len(ALL_MEMORY), batch.size), np.int32)
        self._fenced, self._released, self._signalled, self._published, self._acquired, self._met_subgroup = times
        self._needs_acquire = np.ones(self._released.shape, bool)
        """A fence in both directions before a barrier is enough, as in GLSL and HIP."""
        self._met_block, self._exchanged = np.zeros((2, batch.size), np.int32)
        self.has_signalled = np.zeros(batch.size, bool)
        self._known = np.zeros(batch.size, np.int32)
        """The state of `knowledge` that each lane has acquired."""
        self.fenced_states, self._observed = np.zeros((2, len(Scope), batch.size), np.int32)
        """For each scope, what a lane's next atomic releases, and what its next fence acquires."""
        self._has_fenced_device = np.zeros(batch.size, bool)
        self._exists = batch.exists
        self.settled = 0
        """Every access to workgroup memory up to this time is before all that come now."""
        self._transfers: dict[int, Transfer] = {}
        self._issuing: Transfer | None = None
        self.groups: dict[str, CommitGroups] = defaultdict(lambda: CommitGroups(batch.size))
        """By the kind of transfer."""

    @property
    def now(self) -> int:
        return len(self.ops)

    @property
    def stamp(self) -> int:
        """What an access is recorded with: the time, or a negative number for one of a transfer."""
        return self._issuing.stamp if self._issuing else self.now

    # Barriers and fences

    def fence(self, active: Array, fence: Fence) -> None:
        for memory in fence.memories:
            if fence.releases:
                np.copyto(self._fenced[memory], self.now, where=active)
            if fence.releases and fence.scope >= Scope.BLOCK:
                np.copyto(self._released[memory], self.now, where=active)
                np.copyto(self._needs_acquire[memory], not fence.acquires, where=active)
            if fence.acquires and fence.scope >= Scope.BLOCK:
                np.copyto(self._acquired[memory], self._met_block, where=active)
        if fence.acquires:
            self._settle()

    def _settle(self) -> None:
        if self._launch.cluster == (1, 1, 1):  # or else other blocks may reach this memory too
            ordered = np.minimum(self._published[WORKGROUP_MEMORY], self._acquired[WORKGROUP_MEMORY])
            self.settled = int(ordered.min(where=self._exists, initial=NEVER))

    def fence_atomics(self, active: Array, fence: Fence) -> None:
        """What a fence adds for the relaxed atomics before and after it."""
        if fence.acquires:
            self.acquire_observed(active, fence.scope)
        if fence.releases and (self.atomics.has_others or fence.scope is Scope.DEVICE):
            self.fenced_states[fence.scope, active] = self.states_released_by(active, fence.memories)
        if fence.scope is Scope.DEVICE and fence.releases:
            self._has_fenced_device[active] = fence.acquires

    def signal(self, active: Array) -> None:
        """The first half of a barrier of the block."""
        np.copyto(self._signalled, self._released, where=active)
        self.has_signalled |= active

    def wait(self, active: Array) -> None:
        """The second half, for all the lanes of a block at once."""
        np.copyto(self._published, self._signalled, where=active)
        np.copyto(self._acquired, self.now, where=active & ~self._needs_acquire)
        self._met_block[active] = self.now
        self.has_signalled &= ~active
        self._settle()
        if not self.knowledge.is_empty:
            # CUDA's own idiom has one `__threadfence` before the atomic, and only a barrier after it.
            self.acquire_observed(active & self._has_fenced_device, Scope.DEVICE)
            self._share(active, self._launch.lanes_per_block)
        self._order_fenced(active)

    def exchange(self, active: Array) -> None:
        """The lanes of a subgroup run an op together. That orders only what they have fenced."""
        self._order_fenced(active)
        np.copyto(self._exchanged, self.now, where=active)

    def _order_fenced(self, active: Array) -> None:
        np.maximum(self._fenced, self._met_subgroup, out=self._met_subgroup, where=active)

    def meet_subgroup(self, active: Array, *, needs_fences: bool = False) -> None:
        if needs_fences:
            self._order_fenced(active)
        else:
            np.copyto(self._met_subgroup, self.now, where=active)
        if not self.knowledge.is_empty:
            self._share(active, self._launch.subgroup_size)

    def meet_some(self, active: Array, teams: Array) -> None:
        """A barrier for parts of subgroups: the active lanes of each that have the same number in `teams`."""
        lanes = np.flatnonzero(active)
        keys = lanes // self._launch.subgroup_size << 32 | teams[lanes].astype(np.int64)
        lanes, keys = lanes[order := np.argsort(keys, kind="stable")], keys[order]
        so_far = self.knowledge.accumulated(self.now, self.states_released_by(lanes), np.diff(keys, prepend=-1) != 0)
        self._known[lanes] = so_far[np.searchsorted(keys, keys, side="right") - 1]

    def _share(self, active: Array, size: int) -> None:
        """In each run of `size` lanes, the active ones learn what any of them has acquired, fenced or observed."""
        present = active.reshape(-1, size)
        for states in (self._known, self.fenced_states[Scope.DEVICE], self._observed[Scope.DEVICE]):
            rows = states.reshape(-1, size)
            latest = (rows * present).max(axis=1, keepdims=True)
            for row in np.flatnonzero(((rows != 0) & (rows != latest) & present).any(axis=1)):
                latest[row] = self.knowledge.united(self.now, rows[row, present[row]])
            np.copyto(rows, latest, where=present)

    # Releasing and acquiring

    def states_released_by(self, lanes: Array, memories: Sequence[int] = ALL_MEMORY) -> Array:
        """`lanes` may be positions too."""
        threads, covered = self.numbers[lanes], np.array([[memory in memories] for memory in ALL_MEMORY])
        own = np.broadcast_to(np.int32(self.now) * covered, (len(ALL_MEMORY), len(threads)))
        released = Released(threads, own, self._met_subgroup[:, lanes] * covered, self._acquired[:, lanes] * covered)
        return self.knowledge.with_released(self.now, self._known[lanes], released)

    def scope_between(self, threads: Array, others: Array) -> Array:
        """The narrowest that has both."""
        sizes = self._launch.subgroup_size, self._launch.lanes_per_block
        return np.asarray(np.sum([threads // size != others // size for size in sizes], axis=0))

    def observe(self, positions: Array, states: Array, scopes: Array) -> None:
        """An atomic has found these states. To acquire each takes at least its scope."""
        seen = self._observed[scopes, positions]
        self._observed[scopes, positions] = self.knowledge.joined(self.now, seen, states)

    def acquire_observed(self, active: Array, scope: Scope) -> None:
        for observed in self._observed[: scope + 1]:
            if (lanes := active & (observed != 0)).any():
                self._known[lanes] = self.knowledge.joined(self.now, self._known[lanes], observed[lanes])
                observed[lanes] = 0

    def release(self, target: SyncObject, lanes: Array) -> None:
        """Adds what these lanes have done or seen, except for their transfers that are still pending."""
        target.state = self.knowledge.united(self.now, np.append(self.states_released_by(lanes), target.state))

    def acquire(self, source: SyncObject, lanes: Array) -> None:
        """Puts all that has been released to it so far before what these lanes do next."""
        known = self._known[lanes]
        self._known[lanes] = self.knowledge.joined(self.now, known, np.full_like(known, source.state))

    # Asynchronous operations

    @contextmanager
    def asynchronously(self, op: Operation, lanes: Array, kind: str | None = None) -> Iterator[Transfer]:
        """The loads and stores made inside stay pending, also for the lane that made them.

        Until then, to touch what it stored or to overwrite what it loaded is a fault, with a note at `op`. With a
        `kind`, it joins the open one of `groups[kind]`, for `wait_for_groups`. Or see `release_when_finished`.
        """
        self.ops.append(op)
        transfer = self._issuing = Transfer(op, self.now, lanes)
        self._transfers[transfer.stamp] = transfer
        if kind:
            self.groups[kind].add(transfer)
        yield transfer
        self._issuing = None

    def wait_for_groups(self, op: Operation, lanes: Array, kind: str, newest_left: int = 0) -> None:
        """Each lane's committed groups, but for the newest, become accesses that it has just made itself."""
        self.ops.append(op)
        self.groups[kind].complete(lanes, newest_left, self.now)

    def release_when_finished(self, target: SyncObject, transfer: Transfer, lanes: Array) -> None:
        """The shares of these lanes are complete for whoever acquires `target`, and for those who follow them."""
        states = self.states_released_by(lanes)
        states = self.knowledge.with_finished(self.now, states, transfer.stamp, self.numbers[lanes])
        target.state = self.knowledge.united(self.now, np.append(states, target.state))

    # Questions

    def times_of(self, threads: Array, stamps: Array) -> Array:
        """An access of a transfer counts from its thread's wait, and has the time `NEVER` before that."""
        if stamps.min(initial=0) >= 0:
            return stamps
        times: Array = np.abs(stamps)
        for stamp in np.unique(stamps[stamps < 0]).tolist():
            if transfer := self._transfers.get(stamp):
                chosen = stamps == stamp
                times[chosen] = transfer.completed[threads[chosen] - self.numbers[0]]
        return times

    def is_unordered(self, memory: int, lanes: Array, others: Array, stamps: Array) -> Array:
        """Of earlier accesses by `others`, against those made now at the positions `lanes`. Stamp 0 is none."""
        suspect = self.is_beyond_barriers(memory, lanes, others, stamps)
        if self.knowledge.is_empty or not suspect.any():
            return suspect
        states, times = self._known[lanes], self.times_of(others, stamps)
        for asked, applies in ((stamps, stamps < 0), (times, times != NEVER)):
            if len(at := np.flatnonzero(suspect & applies & (states != 0))):
                suspect[at] = ~self.knowledge.holds(states[at], memory, others[at], asked[at])
        return suspect

    def is_beyond_barriers(self, memory: int, lanes: Array, others: Array, stamps: Array) -> Array:
        """The same, but quick, since it leaves out what has been acquired."""
        own, times = self.numbers[lanes], self.times_of(others, stamps)
        suspect: Array = (times != 0) & (others != own)
        if times is not stamps:
            suspect |= times == NEVER
            if self._issuing:
                suspect &= (stamps != self._issuing.stamp) | (others != own)
        if not suspect.any():
            return suspect
        block, subgroup = self._launch.lanes_per_block, self._launch.subgroup_size
        published = self._published[memory].take(others - self.numbers[0], mode="clip")
        ordered = np.minimum(published, self._acquired[memory, lanes])
        suspect &= (times > ordered) | (others // block != own // block)
        suspect &= (others // subgroup != own // subgroup) | (times > self._met_subgroup[memory, lanes])
        return suspect

    def have_exchanged_since(self, positions: Array, others: Array, stamps: Array) -> Array:
        is_near = self.scope_between(self.numbers[positions], others) == Scope.SUBGROUP
        return np.asarray(is_near & (stamps > 0) & (stamps <= self._exchanged[positions]))

    def has_met_since(self, lane: int, other: int, time: int) -> bool:
        """Whether a barrier of their block lies between that time and now."""
        block = self._launch.lanes_per_block
        return bool(other // block == self.numbers[lane] // block and time <= self._met_block[lane])
