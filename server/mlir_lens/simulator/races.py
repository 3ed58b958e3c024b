"""Finds two accesses to one place, by different threads, that nothing puts in order."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.clock import Clock
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.transfers import NEVER


class Race(NamedTuple):
    at: int
    """Which of the present accesses."""
    other: int
    """The number of the lane that made the other access."""
    op: Operation
    verb: str
    time: int
    is_asynchronous: bool


class History:
    """For each cell of an allocation, its last writer, and the lowest and highest of its recent readers.

    Accesses are given in the order of their lanes. Where an index repeats, NumPy keeps the last value assigned.
    """

    BYTES_PER_CELL = 26

    def __init__(self, clock: Clock, memory: int, count: int) -> None:
        self._clock = clock
        self._memory = memory
        self._is_unordered = partial(clock.is_unordered, memory)
        numbers = np.zeros((6, count), np.int32)
        self._writer, self._written, self._low, self._low_read, self._high, self._high_read = numbers
        self._is_atomic, self._is_agreed = np.zeros((2, count), bool)

    def split_cells(self, parts: int) -> None:
        for name in ("_writer", "_written", "_low", "_low_read", "_high", "_high_read", "_is_atomic", "_is_agreed"):
            setattr(self, name, np.repeat(getattr(self, name), parts))

    def _first(self, racing: Array, others: Array, times: Array, verb: str) -> Race | None:
        if not racing.any():
            return None
        at = int(racing.argmax())
        stamp, time = int(times[at]), int(self._clock.times_of(others[at : at + 1], times[at : at + 1])[0])
        return Race(at, int(others[at]), self._clock.ops[abs(stamp) - 1], verb, time, stamp < 0)

    def _against_writes(self, lanes: Array, cells: Array, matters: Array) -> Race | None:
        writers, times = self._writer[cells], self._written[cells]
        return self._first(matters & self._is_unordered(lanes, writers, times), writers, times, "wrote")

    def _readers(self, cells: Array) -> list[tuple[Array, Array]]:
        return [(self._low[cells], self._low_read[cells]), (self._high[cells], self._high_read[cells])]

    def read(self, lanes: Array, cells: Array) -> Race | None:
        """Where several threads have written the same value, the reader may be one of them."""
        is_pending = self._clock.times_of(self._writer[cells], self._written[cells]) == NEVER
        race = self._against_writes(lanes, cells, is_pending | ~self._is_agreed[cells])
        low, high = self._clock.numbers[lanes], self._clock.numbers[lanes]
        low_read, high_read = np.full((2, len(lanes)), self._clock.stamp, np.int32)
        for readers, times in self._readers(cells):
            stays = self._clock.is_beyond_barriers(self._memory, lanes, readers, times)
            for kept, kept_times, is_beyond in ((low, low_read, readers <= low), (high, high_read, readers >= high)):
                np.copyto(kept, readers, where=stays & is_beyond)
                np.copyto(kept_times, times, where=stays & is_beyond)
        backwards = cells[::-1].copy()
        self._low[backwards], self._low_read[backwards] = low[::-1].copy(), low_read[::-1].copy()
        self._high[cells], self._high_read[cells] = high, high_read
        return race

    def write(self, lanes: Array, cells: Array, old: Array, new: Array, kept: Array) -> Race | None:
        """The cells held `old` and now hold `kept`. Writing the value that is there already does no harm."""
        changes, own = old != new, self._clock.numbers[lanes]
        race = self._against_writes(lanes, cells, changes)
        for readers, times in self._readers(cells):
            race = race or self._first(changes & self._is_unordered(lanes, readers, times), readers, times, "read")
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
        self._writer[cells], self._written[cells] = writers, self._clock.stamp
        self._is_atomic[cells], self._is_agreed[cells] = is_atomic, False
