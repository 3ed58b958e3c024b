"""Finds two accesses to one place, by different threads, that nothing puts in order."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.clock import WORKGROUP_MEMORY, Clock
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.signals import Signals
from mlir_lens.simulator.transfers import NEVER

_MOST_READS_PUT_OFF = 1 << 22
_OVERHEAD_OF_A_READ = 32
"""In cells."""


class Race(NamedTuple):
    at: int
    """Which of the present accesses."""
    other: int
    """The number of the lane that made the other access."""
    op: Operation
    verb: str
    time: int
    is_asynchronous: bool


class _Read(NamedTuple):
    lanes: Array
    cells: Array
    stamp: int


class History:
    """For each cell of an allocation, its last writer, and the lowest and highest of its recent readers.

    Accesses are given in the order of their lanes. Where an index repeats, NumPy keeps the last value assigned.

    Most accesses to workgroup memory have a barrier of all threads between them and the ones that they could race with.
    Comparing two times shows that, so its reads are entered in the cells only when a write comes before such a barrier.
    """

    BYTES_PER_CELL = 26

    def __init__(self, clock: Clock, memory: int, count: int) -> None:
        self._clock = clock
        self._memory = memory
        self._is_unordered = partial(clock.is_unordered, memory)
        numbers = np.zeros((6, count), np.int32)
        self._writer, self._written, self._low, self._low_read, self._high, self._high_read = numbers
        self._is_atomic, self._is_agreed = np.zeros((2, count), bool)
        self._last_write = self._last_read = 0
        """Of those in the cells. `NEVER` once a transfer has made one."""
        self._put_off: list[_Read] = []
        self._count_put_off = 0
        self.signals = Signals(clock, count)

    def split_cells(self, parts: int) -> None:
        self._enter_reads()
        for name in ("_writer", "_written", "_low", "_low_read", "_high", "_high_read", "_is_atomic", "_is_agreed"):
            setattr(self, name, np.repeat(getattr(self, name), parts))
        self.signals.split_cells(parts)

    def _is_settled(self, time: int) -> bool:
        return time <= (self._clock.settled if self._memory == WORKGROUP_MEMORY else 0)

    def _first(self, racing: Array, others: Array, stamps: Array, verb: str) -> Race | None:
        if not racing.any():
            return None
        at = int(racing.argmax())
        stamp, time = int(stamps[at]), int(self._clock.times_of(others[at : at + 1], stamps[at : at + 1])[0])
        return Race(at, int(others[at]), self._clock.ops[abs(stamp) - 1], verb, time, stamp < 0)

    def _against_writes(self, lanes: Array, cells: Array, matters: Array) -> Race | None:
        writers, stamps = self._writer[cells], self._written[cells]
        return self._first(self._is_unordered(lanes, writers, stamps * matters), writers, stamps, "wrote")

    def _against_reads(self, lanes: Array, cells: Array, matters: Array | bool) -> Race | None:
        self._enter_reads()
        for readers, stamps in () if self._is_settled(self._last_read) else self._readers(cells):
            if (racing := self._is_unordered(lanes, readers, stamps * matters)).any():
                racing &= ~self._stores_it_too(lanes, cells, readers, stamps)
            if race := self._first(racing, readers, stamps, "read"):
                return race
        return None

    def _stores_it_too(self, lanes: Array, cells: Array, readers: Array, stamps: Array) -> Array:
        """Lanes may load, reduce by shuffles and all store the total, as MLIR's `gpu.all_reduce` does.

        None can store it before it has the others' values.
        """
        own, keys = self._clock.numbers[lanes], cells.astype(np.int64) << 32
        return self._clock.have_exchanged_since(lanes, readers, stamps) & np.isin(keys | readers, keys | own)

    def _readers(self, cells: Array) -> list[tuple[Array, Array]]:
        return [(self._low[cells], self._low_read[cells]), (self._high[cells], self._high_read[cells])]

    def read(self, lanes: Array, cells: Array) -> Race | None:
        """Where several threads have written the same value, the reader may be one of them."""
        race = None
        if not self._is_settled(self._last_write):
            if not (matters := ~self._is_agreed[cells]).all():
                matters |= self._clock.times_of(self._writer[cells], self._written[cells]) == NEVER
            race = self._against_writes(lanes, cells, matters)
        self._put_off.append(_Read(lanes, cells, self._clock.stamp))
        self._count_put_off += len(cells) + _OVERHEAD_OF_A_READ
        if self._memory != WORKGROUP_MEMORY or self._count_put_off > _MOST_READS_PUT_OFF:
            self._enter_reads()
        return race

    def _enter_reads(self) -> None:
        for read in self._put_off:
            if not self._is_settled(time := _latest_time(read.stamp)):
                self._last_read = max(self._last_read, time)
                self._enter(*read)
        self._put_off, self._count_put_off = [], 0

    def _enter(self, lanes: Array, cells: Array, stamp: int) -> None:
        low = self._clock.numbers[lanes]
        high, (low_read, high_read) = low.copy(), np.full((2, len(lanes)), stamp, np.int32)
        for readers, stamps in self._readers(cells):
            stays = self._clock.is_beyond_barriers(self._memory, lanes, readers, stamps)
            for kept, kept_stamps, is_beyond in ((low, low_read, readers <= low), (high, high_read, readers >= high)):
                np.copyto(kept, readers, where=(chosen := stays & is_beyond))
                np.copyto(kept_stamps, stamps, where=chosen)
        backwards = cells[::-1].copy()
        self._low[backwards], self._low_read[backwards] = low[::-1].copy(), low_read[::-1].copy()
        self._high[cells], self._high_read[cells] = high, high_read

    def write(self, lanes: Array, cells: Array, old: Array, new: Array, kept: Array) -> Race | None:
        """The cells held `old` and now hold `kept`. Writing the value that is there already does no harm."""
        changes, own = old != new, self._clock.numbers[lanes]
        race = None if self._is_settled(self._last_write) else self._against_writes(lanes, cells, changes)
        race = race or self._against_reads(lanes, cells, changes)
        self._record(cells, own, is_atomic=False)
        if not self._clock.knowledge.is_empty:
            self.signals.overwrite(cells)
            self._low_read[cells[changes]] = self._high_read[cells[changes]] = 0  # what follows it follows them too
        writers = self._writer[cells]
        if not (is_shared := writers != own).any():
            return race
        self._is_agreed[cells[is_shared]] = True
        return race or self._first((new != kept) & is_shared, writers, self._written[cells], "wrote")

    def update(self, lanes: Array, cells: Array, *, is_recorded: bool) -> Race | None:
        """An atomic one."""
        race = self._against_writes(lanes, cells, ~(self._is_atomic[cells] | self._is_agreed[cells]))
        if is_recorded:
            race = race or self._against_reads(lanes, cells, True)
            self._record(cells, self._clock.numbers[lanes], is_atomic=True)
        return race

    def _record(self, cells: Array, writers: Array, *, is_atomic: bool) -> None:
        self._writer[cells], self._written[cells] = writers, self._clock.stamp
        self._is_atomic[cells], self._is_agreed[cells] = is_atomic, False
        self._last_write = max(self._last_write, _latest_time(self._clock.stamp))


def _latest_time(stamp: int) -> int:
    return stamp if stamp > 0 else NEVER
