"""Decides which operands share their buffer with a result: each in turn, unless that would make a conflict."""

from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations, takewhile

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.transforms.bufferize.conflicts import Access, Conflicts
from mlir_lens.passes.transforms.bufferize.flow import Flow, Partition
from mlir_lens.passes.transforms.bufferize.model import Use, failure, is_tensor, parent_of, tensor_uses, uses_of
from mlir_lens.passes.transforms.bufferize.options import Heuristic

_IMPOSSIBLE = "not bufferizable under the given constraints"


@dataclass
class _Buffer:
    """What happens to a set of values that may share memory. None of its reads conflicts with one of its writes."""

    reads: list[Access] = field(default_factory=list)
    writes: list[Access] = field(default_factory=list)
    """Both are sorted by their starts."""
    is_writable: bool = True
    is_written_by_threads: bool = False

    def absorb(self, other: "_Buffer") -> None:
        for own, others in ((self.reads, other.reads), (self.writes, other.writes)):
            for access in others:
                insort(own, access, key=lambda each: each.start)
        self.is_writable &= other.is_writable
        self.is_written_by_threads |= other.is_written_by_threads


def _overlapping(few: Sequence[Access], many: Sequence[Access]) -> Iterator[tuple[Access, Access]]:
    for one in few:
        started = takewhile(lambda other: other.start <= one.end, many)  # noqa: B023
        yield from ((one, other) for other in started if other.end >= one.start)


class Decisions:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.in_place: set[Use] = set()
        self.sharing = Partition()
        """The values that may share memory."""
        self._conflicts = Conflicts(flow)
        self._buffers: dict[Value, _Buffer] = {}
        ops = [*inside_out(flow.root), flow.root]
        for op in ops:
            for use in filter(flow.model(op).must_be_in_place, tensor_uses(op)):
                if obstacle := self._try_in_place(use):
                    raise failure(op, f"{_IMPOSSIBLE}: {obstacle}")
        for op in self._in_order(ops):
            for use in tensor_uses(op):
                if use not in self.in_place:
                    self._try_in_place(use)
        for op in ops:
            for result in filter(is_tensor, op.results):
                self._find_equivalent(result)
        for op in ops:
            flow.model(op).check(op, self)

    def is_written(self, value: Value) -> bool:
        return bool(self._buffer(value).writes)

    def is_writable(self, value: Value) -> bool:
        """Whether all that it may share memory with is."""
        return self._buffer(value).is_writable

    def _in_order(self, ops: list[Operation]) -> list[Operation]:
        heuristic = self.flow.options.analysis_heuristic
        if heuristic is Heuristic.TOP_DOWN:
            return ops
        first: dict[Operation, None] = {}
        if heuristic is Heuristic.FROM_TERMINATORS:
            for terminator in (op for op in ops if op.has_trait("RegionBranchTerminatorOpInterface")):
                first[terminator] = None
                pending = [use.value for use in tensor_uses(terminator)]
                while pending:
                    op = pending.pop().defining_op
                    if op and op not in first and parent_of(terminator) in op.ancestors():
                        first[op] = None
                        pending += [use.value for result in op.results for use, _ in self.flow.sources(result)]
        return [*first, *(op for op in reversed(ops) if op not in first)]

    def _buffer(self, value: Value) -> _Buffer:
        value = self.sharing.members(value)[0]
        if value not in self._buffers:
            needed = filter(self.flow.needs_contents, uses_of(value))
            reads = [each for use in needed for each in self._conflicts.read(use)]
            reads.sort(key=lambda each: each.start)
            self._buffers[value] = _Buffer(reads, is_writable=self.flow.is_writable(value))
        return self._buffers[value]

    def _try_in_place(self, use: Use) -> str | None:
        """Gives what stands in the way, if anything does."""
        values = [use.value, *(alias.value for alias in self.flow.aliases(use))]
        buffers = list({id(buffer): buffer for buffer in map(self._buffer, values)}.values())
        if self.flow.writes(use):
            is_shared = self.flow.options.check_parallel_regions and self._conflicts.is_shared_by_threads(use)
            buffers.append(_Buffer(writes=[self._conflicts.write(use)], is_written_by_threads=is_shared))
        if any(each.writes for each in buffers) and not all(each.is_writable for each in buffers):
            return "would write to read-only buffer"
        is_raced = any(each.is_written_by_threads for each in buffers) and any(each.reads for each in buffers)
        if is_raced or any(self._conflict(one.reads, other.writes) for one, other in permutations(buffers, 2)):
            return "cannot avoid RaW conflict"
        self.in_place.add(use)
        largest = max(buffers, key=lambda each: len(each.reads) + len(each.writes))
        for buffer in buffers:
            if buffer is not largest:
                largest.absorb(buffer)
        for value in values:
            self.sharing.join(use.value, value)
        self._buffers[self.sharing.members(use.value)[0]] = largest
        return None

    def _conflict(self, reads: Sequence[Access], writes: Sequence[Access]) -> bool:
        if len(reads) <= len(writes):
            return any(self._conflicts.exists(read, write.use) for read, write in _overlapping(reads, writes))
        return any(self._conflicts.exists(read, write.use) for write, read in _overlapping(writes, reads))

    def _find_equivalent(self, result: Value) -> None:
        equivalents, sources = self.flow.equivalents, self.flow.sources(result)
        same = [(use.value, alias) for use, alias in sources if alias.is_whole and use in self.in_place]
        if certain := next((value for value, alias in same if alias.is_certain), None):
            equivalents.join(result, certain)
        elif same and len(same) == len(sources) and all(equivalents.are_together(same[0][0], each) for each, _ in same):
            equivalents.join(result, same[0][0])
