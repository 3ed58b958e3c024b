"""Which accesses of other threads the barriers and fences of a launch have put before a lane's own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.grid import Batch, Launch
from mlir_lens.simulator.numbers import Array

WORKGROUP_MEMORY, GLOBAL_MEMORY = ALL_MEMORY = 0, 1


class Fence(NamedTuple):
    memories: Sequence[int] = ALL_MEMORY
    releases: bool = True
    acquires: bool = True
    covers_block: bool = True
    """Otherwise it counts only within a subgroup."""


class Clock:
    """Counts the ops that access memory. A barrier orders what is released before it and acquired after.

    Its arrays hold a time for each memory and lane.
    """

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self.ops: list[Operation] = []
        self.has_atomics = False
        """Atomics can put blocks in order, in ways that are not followed."""

    def start(self, batch: Batch) -> None:
        self.numbers = batch.numbers
        times = np.zeros((6, len(ALL_MEMORY), batch.size), np.int32)
        self._fenced, self._released, self._signalled, self._published, self._acquired, self._met_subgroup = times
        self._needs_acquire = np.ones(self._released.shape, bool)
        """A fence in both directions before a barrier is enough, as in GLSL and HIP."""
        self._met_block = np.zeros(batch.size, np.int32)
        self.has_signalled = np.zeros(batch.size, bool)

    @property
    def now(self) -> int:
        return len(self.ops)

    def fence(self, active: Array, fence: Fence) -> None:
        for memory in fence.memories:
            if fence.releases:
                self._fenced[memory, active] = self.now
            if fence.releases and fence.covers_block:
                self._released[memory, active] = self.now
                self._needs_acquire[memory, active] = not fence.acquires
            if fence.acquires and fence.covers_block:
                self._acquired[memory, active] = self._met_block[active]

    def signal(self, active: Array) -> None:
        """The first half of a barrier of the block."""
        np.copyto(self._signalled, self._released, where=active)
        self.has_signalled |= active

    def wait(self, active: Array) -> None:
        np.copyto(self._published, self._signalled, where=active)
        np.copyto(self._acquired, self.now, where=active & ~self._needs_acquire)
        self._met_block[active] = self.now
        self.has_signalled &= ~active
        self.meet_subgroup(active, needs_fences=True)

    def meet_subgroup(self, active: Array, *, needs_fences: bool = False) -> None:
        np.copyto(
            self._met_subgroup, np.maximum(self._fenced, self._met_subgroup) if needs_fences else self.now, where=active
        )

    def is_unordered(self, memory: int, lanes: Array, others: Array, times: Array) -> Array:
        """Of earlier accesses by `others`, against those that `lanes` make now. The time 0 stands for no access."""
        own = self.numbers[lanes]
        suspect: Array = (times != 0) & (others != own)
        if not suspect.any():
            return suspect
        block, subgroup = self._launch.lanes_per_block, self._launch.subgroup_size
        published = self._published[memory].take(others - self.numbers[0], mode="clip")
        ordered = np.minimum(published, self._acquired[memory, lanes])
        suspect &= np.where(others // block == own // block, times > ordered, not self.has_atomics)
        suspect &= (others // subgroup != own // subgroup) | (times > self._met_subgroup[memory, lanes])
        return suspect

    def has_met_since(self, lane: int, other: int, time: int) -> bool:
        """Whether a barrier of their block lies between that time and now."""
        block = self._launch.lanes_per_block
        return bool(other // block == self.numbers[lane] // block and time <= self._met_block[lane])
