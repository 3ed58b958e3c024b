"""The worst that each access does in the blocks of one trace."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mlir_lens.analysis.accesses.events import Event, Touch
from mlir_lens.analysis.accesses.threads import Threads, in_thread, listed
from mlir_lens.analysis.accesses.values import Buffer
from mlir_lens.analysis.costs.buffers import has_open_layout
from mlir_lens.analysis.costs.counting import Cost, Piece, cost_of, worse
from mlir_lens.analysis.costs.tiles import is_countable, pieces_of_tile
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.interfaces.memory import Access, Tile
from mlir_lens.interfaces.threads import Collective
from mlir_lens.ir import Operation
from mlir_lens.targets import Chip
from mlir_lens.targets.banks import SECTOR_BYTES


class Doubt(StrEnum):
    """Why a cost is not known."""

    DATA = "it depends on data"
    ARGUMENTS = "it depends on the kernel's arguments"
    BLOCK = "the size of the block is not known"
    HARDWARE = "the hardware decides what each lane accesses"
    UNREACHED = "no thread gets here in the blocks and rounds that were followed"
    BUDGET = "the analysis ran out of its budget"
    CHIP = "the chip is not known"


class Site(NamedTuple):
    op: Operation
    space: MemorySpace


def space_accessed(access: Access) -> MemorySpace:
    """Going by its type alone."""
    return space_of(access.buffer.type) or MemorySpace.GLOBAL


@dataclass
class Tally:
    buffer: Buffer | None
    """That of the worst run."""
    worst: Cost | None = None
    first: Piece | None = None
    doubt: Doubt | None = None
    has_unsure_lanes: bool = False
    """Data may keep some of the lanes that were counted away."""
    is_outside: bool = False
    moved_bytes: int = 0


def _runs(events: Iterable[Event | None]) -> Iterator[list[Touch]]:
    """The touches of each run of an access."""
    run: list[Touch] = []
    for event in events:
        goes_on = isinstance(event, Touch) and run and event.access is run[-1].access
        if run and not (goes_on and isinstance(event, Touch) and event.first_element > run[-1].first_element):
            yield run
            run = []
        run += [event] if isinstance(event, Touch) else []
    yield from filter(None, [run])


def _doubt_about(run: Sequence[Touch], space: MemorySpace, chip: Chip) -> Doubt | None:
    access, buffer = run[0].access, run[0].buffer
    if not (
        is_countable(tile, space, chip)
        if isinstance(tile := access.span, Tile)
        else access.is_by_each_lane or access.lanes
    ):
        return Doubt.HARDWARE
    if buffer is None or any(touch.offset is None for touch in run):
        return Doubt.DATA
    return Doubt.ARGUMENTS if has_open_layout(buffer) else None


class Tallies(dict[Site, Tally]):
    def __init__(self, chip: Chip, thread_count: int) -> None:
        super().__init__()
        self._chip, self._count = chip, thread_count
        self._seen: set[Hashable] = set()
        """Whole sectors more or less change no cost, so most rounds, blocks and subgroups need no counting."""

    def add(self, events: Iterable[Event | None], *, may_be_outside: bool) -> None:
        """Unless the block is sure to run, what it does out of bounds is left out."""
        for run in _runs(events):
            first, is_outside = run[0], any(touch.is_outside for touch in run)
            site = Site(first.op, first.buffer.space if first.buffer else space_accessed(first.access))
            if is_outside and not may_be_outside:
                continue
            tally = self.setdefault(site, Tally(first.buffer))
            tally.doubt = tally.doubt or _doubt_about(run, site.space, self._chip)
            tally.is_outside |= is_outside
            tally.moved_bytes += sum(touch.width * touch.threads.bit_count() for touch in run)
            tally.has_unsure_lanes |= not all(touch.is_certain for touch in run) and not Collective.of(first.op.kind)
            if not tally.doubt and site.space is not MemorySpace.PRIVATE:
                self._count_run(site, tally, run)

    def _is_new(self, *key: Hashable) -> bool:
        count = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > count

    def _count_run(self, site: Site, tally: Tally, run: Sequence[Touch]) -> None:
        offsets = [touch.offset or 0 for touch in run]
        start = in_thread(offsets[0], 0) // SECTOR_BYTES * SECTOR_BYTES
        shapes = (each - start if isinstance(each, int) else (each.pattern, each.base - start) for each in offsets)
        if not self._is_new(site, *shapes, *((touch.threads, touch.width) for touch in run)):
            return
        columns = [listed(each, self._count) for each in offsets]
        for first_thread in range(0, self._count, self._chip.subgroup_size):
            if not (pieces := self._pieces(run, columns, first_thread)):
                continue
            tally.first = tally.first or pieces[0]
            start = next(each for each in pieces[0].offsets if each is not None) // SECTOR_BYTES * SECTOR_BYTES
            if self._is_new(site, *(piece.moved(-start) for piece in pieces)):
                cost = cost_of(pieces, site.space, self._chip, writes=run[0].access.writes)
                if worse(tally.worst, cost) is cost:
                    tally.worst, tally.buffer = cost, run[0].buffer

    def _pieces(self, run: Sequence[Touch], columns: Sequence[Sequence[int]], first_thread: int) -> list[Piece]:
        if not isinstance(run[0].access.span, Tile):
            return list(filter(None, (self._piece(*each, first_thread) for each in zip(run, columns, strict=True))))
        rows = [each[first_thread] for each in columns] if run[0].threads >> first_thread & 1 else []
        return pieces_of_tile(rows, run[0].width)

    def _piece(self, touch: Touch, offsets: Sequence[int], first_thread: int) -> Piece | None:
        count = min(touch.access.lanes or self._chip.subgroup_size, self._chip.subgroup_size)
        own, everyone = offsets[first_thread : first_thread + count], (1 << count) - 1
        lanes: Threads = touch.threads >> first_thread & everyone
        if lanes == everyone:
            return Piece(touch.width, tuple(own))
        return Piece(touch.width, tuple(at if lanes >> n & 1 else None for n, at in enumerate(own))) if lanes else None
