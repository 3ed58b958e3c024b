"""The races in one way to run a kernel."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

from mlir_lens.analysis.accesses.conflicts import Clash, Conflict, Conflicts, Placed, Shape, placed
from mlir_lens.analysis.accesses.contents import Contents, stored_at
from mlir_lens.analysis.accesses.events import Meeting, Skip, Touch, Unfollowed
from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.accesses.running import OverBudget
from mlir_lens.analysis.accesses.threads import CACHED, all_of
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.accesses.values import Buffer
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation

_MOST_WORKGROUP_BYTES = 1 << 18
_LOOPS_IN_FULL = 3
"""More loops share the work of so many."""
_PATIENCE_IN_LATER_BLOCKS = 0.1
"""They mostly repeat the first block, so fewer rounds of their loops are run."""


class Side(NamedTuple):
    touch: Touch
    block: Triple
    thread: int


class Race(NamedTuple):
    earlier: Side
    later: Side
    buffer: Buffer
    byte: int

    @property
    def ops(self) -> frozenset[Operation]:
        return frozenset((self.earlier.touch.op, self.later.touch.op))

    @property
    def is_within_a_block(self) -> bool:
        return self.earlier.block == self.later.block


@lru_cache(CACHED // 8)
def _bytes_of(shape: Shape, low: int) -> int:
    """A bit for each, from `low` on."""
    found = 0
    for start in {start for _, start in shape.starts()}:
        found |= all_of(shape.width) << start - low
    return found


class _Filling:
    """Which bytes of workgroup memory a block has read and written."""

    def __init__(self) -> None:
        self._read: defaultdict[Buffer, int] = defaultdict(int)
        self._written: defaultdict[Buffer, int] = defaultdict(int)
        self.is_followed = True
        self.first_blank_read: Touch | None = None

    def add(self, touch: Touch, buffer: Buffer, bytes: Placed | None) -> None:
        if bytes is None or not 0 <= bytes.low < bytes.end <= _MOST_WORKGROUP_BYTES:
            self.is_followed &= not touch.access.writes
        elif self.is_followed:
            reached = _bytes_of(bytes.shape, bytes.low - bytes.base) << bytes.low
            if touch.access.reads and touch.is_certain and reached & ~self._written[buffer]:
                self._read[buffer] |= reached
                self.first_blank_read = self.first_blank_read or touch
            if touch.access.writes:
                self._written[buffer] |= reached

    @property
    def reads_what_none_writes(self) -> bool:
        return self.is_followed and any(read & ~self._written[buffer] for buffer, read in self._read.items())


class Examination:
    def __init__(self, trace: Trace, without: Operation | None = None) -> None:
        """`without` is a barrier to ignore."""
        self.trace, self._without = trace, without
        self._conflicts = Conflicts(trace.setup.subgroup_size, trace.budget)
        self._contents = Contents(trace.plan, trace.budget)
        self._filling = _Filling()
        self._patience = max(min(_LOOPS_IN_FULL / (trace.plan.loop_count or 1), 1), _PATIENCE_IN_LATER_BLOCKS)
        self.races: dict[frozenset[Operation], Race] = {}
        """One for each pair of ops, in the order in which a run meets them."""
        self.firsts: dict[Buffer, Race] = {}
        """The first on each buffer, of those that a run meets before any other kind of fault."""
        self.reads_blank_memory = False
        """One of those has a read that comes before any write, which is a fault of its own."""
        self.conflicting: dict[tuple[Operation, Operation], Conflict] = {}
        """Within a block, and whether or not the values make it harmless."""
        self.reached: dict[Buffer, tuple[Touch, int]] = {}
        """For each buffer, a touch of it and the end of all its bytes so far."""
        self.touches: dict[tuple[Operation, Buffer | None], Touch] = {}
        """One for each op and buffer: if there is one, a touch that data has a say in."""
        self.runs = Counter[tuple[Operation, Triple]]()
        """How often each block has run an access."""
        self.most_threads = Counter[tuple[Operation, Triple]]()
        """In one of those runs."""
        self.is_outside = self.has_divided_barrier = self.has_unfollowed_ops = self.has_skipped = False
        self.has_ignored_barrier = False

    @property
    def first(self) -> Race | None:
        """The one at which a run stops."""
        return next(iter(self.firsts.values()), None)

    @property
    def reads_what_none_writes(self) -> bool:
        return self._filling.reads_what_none_writes

    @property
    def has_stopped(self) -> bool:
        """Whether a run would have met a fault."""
        return self.is_outside or self.has_divided_barrier

    def run(self, block: Triple) -> Iterator[None]:
        self.trace.budget.patience = _PATIENCE_IN_LATER_BLOCKS if any(block) else self._patience
        self._conflicts.start_block()
        self._filling = _Filling()
        everyone = all_of(self.trace.setup.thread_count)
        try:
            for event in self.trace.events(block):
                if isinstance(event, Touch):
                    self._touch(event, block)
                    if event.access.is_atomic and any(each.is_used for each in event.op.results):
                        self._conflicts.order(Unfollowed(event.op))  # it may acquire what another thread released
                elif isinstance(event, Meeting) and event.op is self._without:
                    self.has_ignored_barrier = True
                elif event:
                    if isinstance(event, Meeting):
                        is_divided = event.group is Level.WORKGROUP and event.threads != everyone
                        self.has_divided_barrier |= is_divided and event.is_certain
                    else:
                        self._filling.is_followed = False
                        self.has_skipped |= isinstance(event, Skip)
                        self.has_unfollowed_ops |= isinstance(event, Unfollowed)
                    self._conflicts.order(event)
                yield
        except OverBudget:
            self.trace.is_complete = False

    def _touch(self, touch: Touch, block: Triple) -> None:
        buffer, bytes = touch.buffer, placed(touch, block)
        self._contents.add(touch, block)
        if not touch.first_element:
            self.runs[key := (touch.op, block)] += 1
            self.most_threads[key] = max(self.most_threads[key], touch.threads.bit_count())
        if bytes is None or not touch.is_certain or (touch.op, buffer) not in self.touches:
            self.touches[touch.op, buffer] = touch
        if buffer is None:
            self._filling.is_followed &= not touch.access.writes
            return
        if buffer.space is MemorySpace.WORKGROUP:
            self._filling.add(touch, buffer, bytes)
        end = max(bytes.end if bytes else 0, self.reached.get(buffer, (touch, 0))[1])
        self.reached[buffer] = touch, end
        if bytes is None or not touch.is_certain:
            return
        shape = self.trace.inputs.guessed_shapes.get(buffer)
        if touch.is_outside or (shape is not None and bytes.end > prod(shape) * touch.element_size):
            self.is_outside = True
        if buffer.space is not MemorySpace.PRIVATE:
            for conflict in self._conflicts.add(bytes, buffer):
                self._judge(conflict, buffer)

    def _judge(self, conflict: Conflict, buffer: Buffer) -> None:
        earlier, later, clashes = conflict
        ops = earlier.touch.op, later.touch.op
        if earlier.block == later.block:
            self.conflicting.setdefault(ops, conflict)
        if frozenset(ops) in self.races:
            return
        if clash := next((each for each in clashes if self._does_harm(earlier, later, each)), None):
            one, other = Side(earlier.touch, earlier.block, clash[0]), Side(later.touch, later.block, clash[1])
            race = self.races[frozenset(ops)] = Race(one, other, buffer, clash.byte)
            if not self.has_stopped and self._filling.first_blank_read in (None, earlier.touch):
                self.firsts.setdefault(buffer, race)
                self.reads_blank_memory |= self._filling.first_blank_read is not None

    def _does_harm(self, earlier: Placed, later: Placed, clash: Clash) -> bool:
        """By the simulator's rules. To write the value that is there does none, nor to read what several agree on."""
        one, other, byte = clash
        first, second, contents = earlier.touch, later.touch, self._contents
        if not second.access.writes or second.access.is_atomic:
            last = contents.last_write(second, other, byte)
            return last is not None and last[0] is first and len(last[1]) == 1
        if first is not second and first.access.writes:
            last = contents.last_write(second, other, byte)
            if last is None or last[0] is not first:
                return False
        old = stored_at(first, one, byte) if first is second else contents.before(second, other, byte)
        lanes = self.trace.setup.subgroup_size
        alike_in = Level.WORKGROUP if one == other else Level.LANE if (one - other) % lanes else Level.SUBGROUP
        is_same = contents.are_equal(old, stored_at(second, other, byte), alike_in)
        return is_same is False if first.access.writes and not first.access.is_atomic else not is_same
