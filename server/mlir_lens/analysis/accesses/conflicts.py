"""Pairs of accesses to one byte, by different threads, that nothing puts in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from mlir_lens.analysis.accesses.events import Event, Meeting, Skip, Touch
from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.accesses.running import Budget
from mlir_lens.analysis.accesses.threads import CACHED, Pattern, PerThread, Threads, extremes_among, members
from mlir_lens.analysis.accesses.values import Buffer
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.threads import SHARED_SPACES, Level

_MOST_CELLS = 1 << 15
"""Two accesses that have more between them are not compared."""
_MOST_CLASHES = 8
_LANES = 64
_COMPARISONS_AS_ONE_OP = 64


class Shape(NamedTuple):
    """The bytes of a touch, wherever they start."""

    pattern: Pattern | None
    threads: Threads
    width: int

    def starts(self) -> Iterator[tuple[int, int]]:
        """Each thread, with its first byte."""
        return ((thread, self.pattern.numbers[thread] if self.pattern else 0) for thread in members(self.threads))


class Placed(NamedTuple):
    """A touch whose bytes are known."""

    touch: Touch
    block: Triple
    shape: Shape
    base: int
    low: int
    end: int
    """Its bytes lie from `low` to before this."""


class Clash(NamedTuple):
    earlier_thread: int
    later_thread: int
    byte: int


class Conflict(NamedTuple):
    earlier: Placed
    later: Placed
    """It may be the same touch."""
    clashes: Sequence[Clash]
    """Some of them."""


def placed(touch: Touch, block: Triple) -> Placed | None:
    if (offset := touch.offset) is None:
        return None
    pattern, base = offset if isinstance(offset, PerThread) else (None, offset)
    low, high = extremes_among(offset, touch.threads)
    return Placed(touch, block, Shape(pattern, touch.threads, touch.width), base, low, high + touch.width)


@lru_cache(CACHED)
def _grain(shape: Shape) -> int:
    return gcd(shape.width, *(start for _, start in shape.starts()))


@lru_cache(CACHED // 8)
def _owners(shape: Shape, grain: int) -> dict[int, list[int]]:
    """The threads that reach each cell of `grain` bytes, by its first byte."""
    found: dict[int, list[int]] = {}
    for thread, start in shape.starts():
        for cell in range(start, start + shape.width, grain):
            found.setdefault(cell, []).append(thread)
    return found


@lru_cache(8 * CACHED)
def _clashes(earlier: Shape, later: Shape, distance: int, group_size: int) -> Sequence[Clash]:
    """Those between threads of different groups. The size 0 means two blocks. Bytes count from the earlier base."""
    grain = gcd(_grain(earlier), _grain(later), distance)
    if sum(each.threads.bit_count() * each.width for each in (earlier, later)) > _MOST_CELLS * grain:
        return ()
    owners, others = _owners(earlier, grain), _owners(later, grain)
    found: dict[Clash, None] = {}
    for cell in [cell for cell in others if cell + distance in owners]:
        ones, twos = owners[cell + distance], others[cell]
        if group_size and len(ones) == 1 and ones == twos:
            continue
        # The next thread, the last, and the one of the same lane: which of them store different values is not known.
        for two in (*twos[:2], twos[-1], *twos[_LANES : _LANES + 1]):
            for one in (ones[0], ones[-1]):
                if not group_size or one // group_size != two // group_size:
                    found[Clash(one, two, cell + distance)] = None
                    break
        if len(found) >= _MOST_CLASHES:
            break
    return list(found)


def share_a_byte(one: Placed, other: Placed) -> bool:
    is_near = one.low < other.end and other.low < one.end
    return is_near and bool(_clashes(one.shape, other.shape, other.base - one.base, 0))


class _Open:
    """The touches of one buffer that nothing has ordered yet. Each has the number of meetings that came before it."""

    def __init__(self) -> None:
        self.reads: dict[object, tuple[Placed, int]] = {}
        self.writes: dict[object, tuple[Placed, int]] = {}

    def add(self, new: Placed, meetings: int) -> None:
        touch = new.touch
        (self.writes if touch.access.writes else self.reads)[touch.op, new.shape, new.base, new.block] = new, meetings

    def against(self, new: Placed, budget: Budget) -> list[tuple[Placed, int]]:
        """Those that are near enough to conflict with it."""
        access, low, end = new.touch.access, new.low, new.end
        groups = (self.writes, self.reads) if access.writes else (self.writes,)
        near = [each for group in groups for each in group.values() if each[0].low < end and low < each[0].end]
        budget.spend(sum(map(len, groups)) // _COMPARISONS_AS_ONE_OP + len(near) // 4)
        return [each for each in near if not (access.is_atomic and each[0].touch.access.is_atomic)]


class Conflicts:
    """Takes the events of one block after another."""

    def __init__(self, subgroup_size: int, budget: Budget) -> None:
        self._subgroup_size, self._budget = subgroup_size, budget
        self._in_block: defaultdict[Buffer, _Open] = defaultdict(_Open)
        self._in_other_blocks: defaultdict[Buffer, _Open] = defaultdict(_Open)
        self._in_global_memory: list[tuple[Buffer, Placed]] = []
        self._meetings = 0
        self._may_order_blocks = False

    def start_block(self) -> None:
        for buffer, each in self._in_global_memory:
            self._in_other_blocks[buffer].add(each, 0)
        self._in_global_memory.clear()
        self._in_block.clear()

    def order(self, event: Event) -> None:
        """For any event but a touch."""
        if isinstance(event, Skip) and not event.may_order:
            return
        self._meetings += 1
        self._may_order_blocks |= not isinstance(event, Meeting | Skip)
        if not isinstance(event, Meeting) or event.group is Level.WORKGROUP:
            spaces = event.spaces if isinstance(event, Meeting) else SHARED_SPACES
            for buffer in [each for each in self._in_block if each.space in spaces]:
                del self._in_block[buffer]

    def add(self, new: Placed, buffer: Buffer) -> Iterator[Conflict]:
        """Those of a certain touch of shared memory with the touches before it, and with itself."""
        opened = self._in_block[buffer]
        rivals = [
            (old, 1 if meetings == self._meetings else self._subgroup_size)
            for old, meetings in opened.against(new, self._budget)
        ]
        if new.touch.access.writes and not new.touch.access.is_atomic:
            rivals.append((new, 1))
        opened.add(new, self._meetings)
        if buffer.space is MemorySpace.GLOBAL:
            self._in_global_memory.append((buffer, new))
            if buffer in self._in_other_blocks and not self._may_order_blocks:
                rivals += [(old, 0) for old, _ in self._in_other_blocks[buffer].against(new, self._budget)]
        for old, group_size in rivals:
            if clashes := _clashes(old.shape, new.shape, new.base - old.base, group_size):
                yield Conflict(old, new, [each._replace(byte=each.byte + old.base) for each in clashes])
