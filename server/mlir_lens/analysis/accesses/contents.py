"""Whether two threads store the same value, which does no harm. Data is compared by how it came about."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Generator, Hashable

from mlir_lens.analysis.accesses.arithmetic import NUMBERS
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.accesses.plans import Plan, Role
from mlir_lens.analysis.accesses.running import Budget
from mlir_lens.analysis.accesses.threads import extremes, in_thread, members
from mlir_lens.analysis.accesses.values import Buffer, Chosen, Computed, Elements, Given, Known, Loaded
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation

Held = tuple[Known, int, int]
"""A value, the thread that has it, and the element of it that is meant."""
_Asking = Generator[Held, int | None, Hashable]


def _element_at(touch: Touch, thread: int, byte: int) -> int:
    assert touch.offset is not None
    return touch.first_element + (byte - in_thread(touch.offset, thread)) // (touch.element_size or touch.width)


def stored_at(touch: Touch, thread: int, byte: int) -> Held:
    return touch.stored, thread, _element_at(touch, thread, byte)


class Contents:
    """Takes the touches of one block after another."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._places: dict[Touch, tuple[int, Triple]] = {}
        self._writes: defaultdict[tuple[Buffer, Triple | None], list[Touch]] = defaultdict(list)
        self._names: dict[Hashable, int] = {}
        self._known: dict[tuple[int, int, int, Level], int | None] = {}

    def add(self, touch: Touch, block: Triple) -> None:
        self._places[touch] = len(self._places), block
        if touch.access.writes and touch.buffer:
            self._writes_like(touch, touch.buffer).append(touch)

    def _writes_like(self, touch: Touch, buffer: Buffer) -> list[Touch]:
        return self._writes[buffer, None if buffer.space is MemorySpace.GLOBAL else self._places[touch][1]]

    def last_write(self, touch: Touch, thread: int, byte: int) -> tuple[Touch, list[int]] | None:
        """Before this touch, with the threads that wrote the byte. There are none where data decides that."""
        assert touch.buffer
        writes = self._writes_like(touch, touch.buffer)
        count = bisect_left(writes, self._places[touch][0], key=lambda each: self._places[each][0])
        self._budget.spend(count // 8)
        for write in reversed(writes[:count]):
            if (offset := write.offset) is None:
                return write, []
            low, high = extremes(offset)
            if low <= byte < high + write.width:
                self._budget.spend(write.threads.bit_count() // 16)
                writers = [each for each in members(write.threads) if 0 <= byte - in_thread(offset, each) < write.width]
                if touch.buffer.space is MemorySpace.PRIVATE:
                    writers = [thread] * (thread in writers)
                if writers:
                    return write, writers if write.is_certain else []
        return None

    def before(self, touch: Touch, thread: int, byte: int) -> Held:
        """What a byte holds when the touch comes to it."""
        assert touch.buffer
        if (found := self.last_write(touch, thread, byte)) is None:
            first_byte = byte - byte % (touch.element_size or 1)
            return Given((touch.buffer, first_byte)) if touch.buffer.space is MemorySpace.GLOBAL else None, 0, 0
        write, writers = found
        return stored_at(write, writers[-1], byte) if writers else (None, 0, 0)

    def are_equal(self, one: Held, other: Held, alike_in: Level) -> bool | None:
        """None where that is not known. The two threads have the same number in groups of the level `alike_in`.

        Only then does it tell something that they give different operands to an op of such a group.
        """
        names = self._name(one, alike_in), self._name(other, alike_in)
        return None if None in names else names[0] == names[1]

    def _name(self, held: Held, alike_in: Level) -> int | None:
        """A number that is equal for values that came about alike. A chain of values may be too long to recurse."""
        pending: list[tuple[Held, _Asking]] = [(held, self._describe(*held, alike_in))]
        answer: int | None = None
        while pending:
            (value, thread, element), asking = pending[-1]
            try:
                asked = asking.send(answer)
            except StopIteration as end:
                answer = None if end.value is None else self._names.setdefault(end.value, len(self._names))
                if isinstance(value, Computed | Loaded):  # the touches keep these alive, so their ids stay theirs
                    self._known[id(value), thread, element, alike_in] = answer
                pending.pop()
                continue
            self._budget.spend(1)
            key = id(asked[0]), asked[1], asked[2], alike_in
            if (answer := self._known.get(key)) is None and key not in self._known:
                pending.append((asked, self._describe(*asked, alike_in)))
        return answer

    def _describe(self, value: Known, thread: int, element: int, alike_in: Level) -> _Asking:
        while isinstance(value, Elements | Chosen | Loaded):
            value, thread, element = self._behind(value, thread, element)
        if isinstance(value, NUMBERS):
            return "given", in_thread(value, thread)
        if isinstance(value, Given):
            return "given", value.label
        if not isinstance(value, Computed) or not isinstance(op := value.result.raw_owner, Operation):
            return None
        _, role, detail = self._plan.action(op)
        if role is Role.MEET and detail[0] < alike_in:
            return None
        is_elementwise = op.has_trait("Elementwise") or op.has_trait("SameOperandsAndResultType")
        names = []
        for operand in value.operands:
            if (name := (yield operand, thread, element * is_elementwise)) is None:
                return None
            names.append(name)
        names.sort()  # not every op that commutes says so
        return op.kind, frozenset(op.attributes.items()), value.result.index, element * (not is_elementwise), *names

    def _behind(self, value: Elements | Chosen | Loaded, thread: int, element: int) -> Held:
        if isinstance(value, Elements):
            return value.items[element] if element < len(value.items) else None, thread, 0
        if isinstance(value, Chosen):
            return (
                next((each for threads, each in reversed(value.parts) if threads >> thread & 1), None),
                thread,
                element,
            )
        for touch in value.touches:
            distance = (element - touch.first_element) * touch.element_size
            if touch.offset is not None and touch.threads >> thread & 1 and 0 <= distance < touch.width:
                return self.before(touch, thread, in_thread(touch.offset, thread) + distance)
        return None, 0, 0
