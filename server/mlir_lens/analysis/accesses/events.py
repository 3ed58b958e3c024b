"""What the threads of a block do, in the order in which the simulator would run it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from mlir_lens.analysis.accesses.threads import Number, Threads, in_thread, members
from mlir_lens.analysis.accesses.values import Buffer, Known
from mlir_lens.interfaces.memory import Access
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation


@dataclass(eq=False, slots=True)
class Touch:
    """One run of an op, in which each thread accesses some adjacent bytes.

    An op that reaches further gives several in a row: one for each row of a vector or tile, or each part of a mask.
    """

    op: Operation
    access: Access
    """It says whether this reads, writes and is atomic."""
    buffer: Buffer | None
    """None where the address cannot be followed."""
    threads: Threads
    """Those that make it. For a tile, which a subgroup accesses together, only the first lane of each."""
    offset: Number | None
    """In bytes from the start of the buffer. None where it depends on data."""
    width: int
    """In bytes."""
    element_size: int
    is_certain: bool
    """False where data decides which of the threads get here."""
    is_outside: bool = False
    """An index of some thread is out of bounds."""
    first_element: int = 0
    """Where these bytes begin in the vector or tile. It is 0 for the first touch of an op without a mask."""
    stored: Known = None

    def offsets(self) -> dict[int, int] | None:
        """By the number of the thread."""
        if (offset := self.offset) is None:
            return None
        return {thread: in_thread(offset, thread) for thread in members(self.threads)}


class Meeting(NamedTuple):
    """A barrier, or another op for which the threads of a group wait for each other."""

    op: Operation
    group: Level
    spaces: Collection[str]
    """The memory that it orders across the group. Within a subgroup it orders all."""
    threads: Threads
    is_certain: bool


class Skip(NamedTuple):
    """Rounds of a loop are left out here, because it is long or data decides its length."""

    op: Operation
    may_order: bool
    """The loop holds a barrier, or what may be one."""


class Unfollowed(NamedTuple):
    """An op that may order any accesses, and make any: an unknown op or call, an mbarrier, a loop that may spin."""

    op: Operation


Event = Touch | Meeting | Skip | Unfollowed
