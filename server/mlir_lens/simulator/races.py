"""Finds two accesses to one place, by different threads, that nothing puts in order."""

from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.grid import Batch, Launch
from mlir_lens.simulator.numbers import Array


class Race(NamedTuple):
    at: int
    """Which of the present accesses."""
    other: int
    """The number of the lane that made the other access."""
    op: Operation
    verb: str


class Clock:
    """Counts the ops of a launch that access memory, and knows when each lane last waited for others."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self.ops: list[Operation] = []
        self.has_atomics = False
        """Atomics can put blocks in order, in ways that are not followed."""

    def start(self, batch: Batch) -> None:
        self.numbers = batch.numbers
        self._met_block = np.zeros(batch.size, np.int32)
        self._met_subgroup = np.zeros(batch.size, np.int32)

    @property
    def now(self) -> int:
        return len(self.ops)

    def meet_block(self, active: Array) -> None:
        self._met_block[active] = self.now

    def meet_subgroup(self, active: Array) -> None:
        self._met_subgroup[active] = self.now

    def is_unordered(self, lanes: Array, others: Array, times: Array) -> Array:
        """Of earlier accesses by `others`, against those that `lanes` make now. The time 0 stands for no access."""
        own = self.numbers[lanes]
        suspect: Array = (times != 0) & (others != own)
        if not suspect.any():
            return suspect
        block, subgroup = self._launch.lanes_per_block, self._launch.subgroup_size
        suspect &= np.where(others // block == own // block, times > self._met_block[lanes], not self.has_atomics)
        suspect &= (others // subgroup != own // subgroup) | (times > self._met_subgroup[lanes])
        return suspect


class History:
    """For each cell of an allocation, its last writer, and the lowest and highest of its recent readers.

    Accesses are given in the order of their lanes. Where an index repeats, NumPy keeps the last value assigned.
    """

    BYTES_PER_CELL = 22

    def __init__(self, clock: Clock, count: int) -> None:
        self._clock = clock
        self._writer, self._written, self._low, self._high, self._read = np.zeros((5, count), np.int32)
        self._is_atomic, self._is_agreed = np.zeros((2, count), bool)

    def split_cells(self, parts: int) -> None:
        for name in ("_writer", "_written", "_low", "_high", "_read", "_is_atomic", "_is_agreed"):
            setattr(self, name, np.repeat(getattr(self, name), parts))

    def _first(self, racing: Array, others: Array, times: Array, verb: str) -> Race | None:
        if not racing.any():
            return None
        at = int(racing.argmax())
        return Race(at, int(others[at]), self._clock.ops[times[at] - 1], verb)

    def _against_writes(self, lanes: Array, cells: Array, matters: Array) -> Race | None:
        writers, times = self._writer[cells], self._written[cells]
        return self._first(matters & self._clock.is_unordered(lanes, writers, times), writers, times, "wrote")

    def read(self, lanes: Array, cells: Array) -> Race | None:
        """Where several threads have written the same value, the reader may be one of them."""
        clock = self._clock
        race = self._against_writes(lanes, cells, ~self._is_agreed[cells])
        own, low, high, times = clock.numbers[lanes], self._low[cells], self._high[cells], self._read[cells]
        stays = clock.is_unordered(lanes, low, times) | clock.is_unordered(lanes, high, times)
        self._low[cells[::-1].copy()] = np.where(stays, np.minimum(low, own), own)[::-1].copy()
        self._high[cells] = np.where(stays, np.maximum(high, own), own)
        self._read[cells] = clock.now
        return race

    def write(self, lanes: Array, cells: Array, old: Array, new: Array, kept: Array) -> Race | None:
        """The cells held `old` and now hold `kept`. Writing the value that is there already does no harm."""
        clock, changes, own = self._clock, old != new, self._clock.numbers[lanes]
        race, times = self._against_writes(lanes, cells, changes), self._read[cells]
        for readers in (self._low[cells], self._high[cells]):
            race = race or self._first(changes & clock.is_unordered(lanes, readers, times), readers, times, "read")
        self._record(cells, own, is_atomic=False)
        writers = self._writer[cells]
        self._is_agreed[cells[writers != own]] = True
        return race or self._first((new != kept) & (writers != own), writers, self._written[cells], "wrote")

    def update(self, lanes: Array, cells: Array, *, is_recorded: bool) -> Race | None:
        """An atomic one."""
        race = self._against_writes(lanes, cells, ~(self._is_atomic[cells] | self._is_agreed[cells]))
        if is_recorded:
            self._record(cells, self._clock.numbers[lanes], is_atomic=True)
        return race

    def _record(self, cells: Array, writers: Array, *, is_atomic: bool) -> None:
        self._writer[cells], self._written[cells] = writers, self._clock.now
        self._is_atomic[cells], self._is_agreed[cells] = is_atomic, False
