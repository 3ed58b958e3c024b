"""Whether a write in place could change what a read of the same buffer sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from mlir_lens.interfaces.loops import Running, RunsRegions
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import block_dominates, postorder, successors_of
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import Alias, Use, owner_of, parent_of, region_of


class Access(NamedTuple):
    """A read and a write can conflict only if their spans overlap. They count ops in the order of the text."""

    start: int
    end: int
    use: Use
    definitions: Sequence[Value] = ()
    """Of what a read sees."""


class _Surroundings(NamedTuple):
    """Of an op. They are found on the way in, so that no question has to climb a deep nest."""

    parallel: Operation | None = None
    """The innermost parallel loop."""
    branching: Operation | None = None
    """The outermost op that has a region of several blocks."""
    not_taken: tuple[int, int] | None = None
    """The span of the nearest earlier regions that do not run if the op does."""


def _with_ancestors(op: Operation) -> Iterator[Operation]:
    yield op
    yield from op.ancestors()


def _reachable(start: Block, avoided: Block | None) -> set[Block]:
    """By at least one branch."""
    seen = {avoided} if avoided else set()
    return {block for first in successors_of(start) if first not in seen for block in postorder(first, seen=seen)}


class Conflicts:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self._spans: dict[Operation, tuple[int, int]] = {}
        self._surroundings: dict[Operation, _Surroundings] = {}
        self._parallel_loops: dict[Operation | None, Operation | None] = {}
        """For each op with regions: the innermost one that holds it."""
        self._loops_after: dict[tuple[Value, ...], dict[Operation, Operation | None]] = defaultdict(dict)
        self._survey(flow.root, count(), _Surroundings())

    def _survey(self, op: Operation, numbers: Iterator[int], around: _Surroundings) -> None:
        start, self._surroundings[op] = next(numbers), around
        if op.regions:
            parallel = self._parallel_loops[op] = op if self.flow.model(op).is_parallel(op) else around.parallel
            has_branches = any(len(region.blocks) > 1 for region in op.regions)
            around = _Surroundings(parallel, around.branching or (op if has_branches else None), around.not_taken)
        for at, region in enumerate(op.regions):
            if at and RunsRegions.of(op.kind) is Running.ONE_REGION:
                around = around._replace(not_taken=(start, next(numbers)))
            for inner in (inner for block in region.blocks for inner in block.ops):
                self._survey(inner, numbers, around)
        self._spans[op] = start, next(numbers)

    def _holds(self, outer: Operation, op: Operation) -> bool:
        """An op holds itself too."""
        start, end = self._spans[outer]
        return start <= self._spans[op][0] <= end

    def _around(self, op: Operation) -> Iterator[Operation]:
        while op is not self.flow.root:
            yield (op := parent_of(op))

    def write(self, use: Use) -> Access:
        return Access(*self._spans[use.op], use)

    def read(self, use: Use) -> list[Access]:
        """Their spans are the time for which the contents must last."""
        definitions, around = self.flow.definitions(use.value), self._surroundings[use.op]
        start = min(map(self._start_of, definitions), default=self._spans[use.op][0])
        loop = self._loop_after(definitions, use.op)
        end = self._spans[loop or use.op][1]
        if outer := around.branching:
            start, end = min(start, self._spans[outer][0]), self._spans[outer][1]
        elif (gap := around.not_taken) and start <= gap[0] and not loop:
            return [Access(start, gap[0], use, definitions), Access(gap[1], end, use, definitions)]
        return [Access(start, end, use, definitions)]

    def _start_of(self, value: Value) -> int:
        """A result has its contents only after all that happens inside its op."""
        start, end = self._spans[owner_of(value)]
        return end if isinstance(value.raw_owner, Operation) else start

    def _loop_after(self, definitions: Sequence[Value], reader: Operation) -> Operation | None:
        """The outermost loop in which the read is repeated, and one of its definitions is not."""
        known, path, found = self._loops_after[tuple(definitions)], [], None
        for outer in self._around(reader):
            if outer in known or all(self._is_defined_in(each, outer) for each in definitions):
                found = known.get(outer)
                break
            path.append(outer)
        for outer in reversed(path):
            found = known[outer] = found or (outer if self.flow.model(outer).repeats(outer) else None)
        return found

    def _is_defined_in(self, value: Value, op: Operation) -> bool:
        return value.raw_owner is not op and self._holds(op, owner_of(value))

    def is_shared_by_threads(self, write: Use) -> bool:
        """Whether the iterations of a parallel loop would all write to one buffer."""
        loop = self._parallel_loops.get(parent_of(write.op))
        found, ends = self.flow.trace(write.value, self.flow.is_definition)
        holders = (region_of(each).raw_parent for each in (*found, *ends))
        return any(holder and self._parallel_loops.get(holder) is not loop for holder in holders)

    def exists(self, read: Access, write: Use) -> bool:
        if not read.definitions:
            return False
        is_ordered = self._is_ordered(read, write.op)
        if is_ordered and self._is_over_by_then(read.use, write):
            return False
        if self._are_of_different_parts(read.use, write, is_ordered):
            return False
        written = [alias.value for alias in self.flow.aliases(write)]
        return any(written != [each] and self._may_follow(write.op, each) for each in read.definitions)

    # Order

    def _siblings(self, one: Operation, other: Operation) -> tuple[Operation, Operation] | None:
        """The ops around each that have the same parent. None if one holds the other."""
        if self._holds(one, other) or self._holds(other, one):
            return None
        first = next(op for op in _with_ancestors(one) if self._holds(parent_of(op), other))
        return first, next(op for op in _with_ancestors(other) if op.raw_parent is first.raw_parent)

    def _is_ordered(self, read: Access, writer: Operation) -> bool:
        """Whether the read cannot come round again after the write, and want the same contents."""
        reader = read.use.op
        if (loop := self._loop_after(read.definitions, reader)) and self._holds(loop, writer):
            return False
        for op in (reader, *self._around(reader)) if self._surroundings[reader].branching else ():
            if op is self.flow.root or len(region_of(op).blocks) == 1:
                continue
            if (here := op.block) and (there := _block_in(region_of(op), writer)):
                for defined in (each.block for each in read.definitions):
                    if there in _reachable(here, defined) and here in _reachable(there, defined):
                        return False
        return True

    def _is_over_by_then(self, read: Use, write: Use) -> bool:
        if read.op is write.op:
            if read == write:
                return True
            return self.flow.model(read.op).is_elementwise(read, write) and (
                self._is_version_of(read.value, write.value) or self._is_version_of(write.value, read.value)
            )
        if not (pair := self._siblings(read.op, write.op)):
            return False
        reader, writer = pair
        if region_of(reader) is not region_of(writer):
            return RunsRegions.of(parent_of(reader).kind) is Running.ONE_REGION
        return _is_before(reader, writer)

    def _is_version_of(self, value: Value, earlier: Value) -> bool:
        """Whether it is sure to be the same buffer with the same indices, if it shares any memory with it."""

        def keeps_indices(use: Use, alias: Alias) -> bool:
            return alias.is_whole and (use.value.type is alias.value.type or use.op.has_trait("CastOpInterface"))

        found, ends = self.flow.trace(value, lambda each: each is earlier, keeps_indices)
        return bool(found) and not ends

    def _may_follow(self, writer: Operation, definition: Value) -> bool:
        """Whether the write can happen after the value has got its contents."""
        if isinstance(owner := definition.owner, Block):
            block = _block_in(region_of(definition), writer)
            return block is owner or block in _reachable(owner, None)
        if not (pair := self._siblings(writer, owner)):
            return writer is owner or not self._holds(owner, writer)
        return not (region_of(pair[0]) is region_of(pair[1]) and _is_before(*pair))

    # Parts of a tensor

    def _are_of_different_parts(self, read: Use, write: Use, is_ordered: bool) -> bool:
        """Taking a part, changing it and putting it back needs no copy."""
        if insertion := self.flow.model(read.op).insertion(read.op):
            source, destination = insertion
            # In a loop, what one iteration has written may lie outside the part that the next one replaces.
            if read == destination and is_ordered and self._lies_in_part(write.value, read.op):
                return True
        if insertion := self.flow.model(write.op).insertion(write.op):
            source, destination = insertion
            if write == destination and read.value is source.value and (is_ordered or read == source):
                return self._lies_in_part(source.value, write.op)
        return False

    def _lies_in_part(self, value: Value, insertion: Operation) -> bool:
        model = self.flow.model(insertion)
        found, ends = self.flow.trace(value, lambda each: model.is_inserted_part(insertion, each))
        return bool(found) and not ends


def _block_in(region: Region, op: Operation) -> Block | None:
    return next((each.block for each in _with_ancestors(op) if each.block and each.block.region is region), None)


def _is_before(one: Operation, other: Operation) -> bool:
    """For ops of one region."""
    assert one.block
    assert other.block
    return one.is_before(other) if one.block is other.block else block_dominates(one.block, other.block)
