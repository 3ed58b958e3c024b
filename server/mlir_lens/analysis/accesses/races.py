"""Looks for a race that a caller of the kernel would meet.

Sizes and arguments that the text leaves open are guessed, and a guess must not make a race of its own. So a block is
as small as the kernel allows, the whole run must stay inside its buffers, and the race must still be there with other
arguments (`guesses.py`).
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple, TypeVar

from mlir_lens.analysis.accesses.crowding import inputs_with_indices, is_crowded
from mlir_lens.analysis.accesses.examination import Examination, Race
from mlir_lens.analysis.accesses.guesses import holds_for_other_guesses
from mlir_lens.analysis.accesses.inputs import Guess, Inputs, Setup, Triple
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.running import Budget, Pausing
from mlir_lens.analysis.accesses.setups import Usage, completed, sizes_given, usage_of
from mlir_lens.analysis.accesses.tracing import Trace, usual_setup
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.kernels import launched_sizes, launches_its_body
from mlir_lens.interfaces.threads import Id, Register
from mlir_lens.ir import Operation
from mlir_lens.targets import MOST_THREADS

MOST_OPS = 5000
"""A longer kernel, with what it calls, gets no verdict."""
_FEWEST = 2
"""Along an axis that the kernel reads."""
_FOR_ANY_SIZE = 8
"""A kernel that reads the size of its block is also tried with so many threads, for which a tree has several levels."""
_LONGER = (4, 2)
"""The usual guess is multiplied by one of these where it ends a loop too soon."""
_MOST_BUFFERS = 4
_LANE_IDS = frozenset({Register(Id.LANE), Register(Id.SUBGROUP)})
_FIRST: Triple = (0, 0, 0)


_Result = TypeVar("_Result")


def finished(work: Pausing[_Result]) -> _Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Finding(NamedTuple):
    race: Race
    examination: Examination


def blocks_to_examine(grid: Triple) -> list[Triple]:
    """The first, its neighbours, and the last."""
    neighbours = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    found = [_FIRST, *(each for each, size in zip(neighbours, grid, strict=True) if size > 1)]
    return list(dict.fromkeys([*found, (grid[0] - 1, grid[1] - 1, grid[2] - 1)]))


class Search:
    def __init__(self, plan: Plan, subgroup_size: int, launch: Operation | None = None) -> None:
        """`launch` launches the kernel by name."""
        self.plan, self._subgroup_size, self._launch = plan, subgroup_size, launch
        self._block, self._grid = (sizes_given(plan, level, launch) for level in ("block", "grid"))
        self.usage = Usage(frozenset(), False)
        self.budget = Budget()

    def prepare(self, usage: Usage | None = None) -> Pausing[bool]:
        """Whether the kernel is small enough."""
        count = 0
        for _ in islice(self.plan.prepare(), MOST_OPS + 1):
            count += 1
            yield
        if count <= MOST_OPS:
            self.usage = usage or usage_of(self.plan)
        return count <= MOST_OPS

    def races(self) -> Pausing[list[Finding]]:
        """Of a kernel that is prepared: the one at which a run stops, then the first on each other buffer."""
        examinations = yield from self.examinations()
        for examination in examinations:
            found = []
            for race in islice(examination.firsts.values(), _MOST_BUFFERS):
                if (yield from self._is_real(race, examination)):
                    found.append(Finding(race, examination))
                elif not found:
                    break
            if found:
                return found
        crowding = (yield from self._crowding(examinations[0])) if examinations else None
        return [crowding] if crowding else []

    def _crowding(self, examination: Examination) -> Pausing[Finding | None]:
        """A race at an index that is data, but which no data avoids."""
        crowded = {each.op for each in examination.touches.values() if is_crowded(each)}
        if not crowded or examination.first or not (zeroed := inputs_with_indices(examination)):
            return None
        again = Examination(Trace(self.plan, examination.trace.setup._replace(zeroed=zeroed), self.budget))
        yield from again.run(_FIRST)
        race = again.first
        if race and race.later.touch.op in crowded and (yield from self._is_real(race, again)):
            return Finding(race, again)
        return None

    def examinations(self) -> Pausing[list[Examination]]:
        """Of the ways to run it that make sense."""
        for block in self._blocks():
            if (found := (yield from self._sensible(self._setups(block), self.budget))) is None:
                break
            if self._is_block_guessed and found.reads_what_none_writes:
                continue
            examinations = [found]
            if not found.first and (larger := self._larger_block(block)):
                further = yield from self._sensible(self._setups(larger), self.budget)
                examinations += [further] if further and not further.reads_what_none_writes else []
            longer = yield from self._with_longer_loops(examinations[-1])
            return [*examinations, longer] if longer else examinations
        return []

    def _with_longer_loops(self, usual: Examination) -> Pausing[Examination | None]:
        """A loop up to an argument, in steps of a tile, has only one round under the usual guess."""
        if usual.first or not (usual.trace.inputs.has_guessed and self.budget.has_met_a_short_loop):
            return None
        block = usual.trace.setup.block
        setups = (each for scale in _LONGER for each in self._setups(block, scale))
        found = yield from self._sensible(setups, Budget())
        return found if found and not found.reads_what_none_writes else None

    # Sizes

    @property
    def _uses_lanes(self) -> bool:
        return self.usage.has_subgroup_ops or not self.usage.registers.isdisjoint(_LANE_IDS)

    def _open_axes(self) -> list[bool]:
        reads = self.usage.axes(Id.THREAD)
        reads[0] |= self._uses_lanes
        return [is_read and size is None for is_read, size in zip(reads, self._block, strict=True)]

    def _with_size(self, size: int, width: int = 0) -> Triple:
        """`width` is for x."""
        sizes = (width or size, size, size)
        return completed(
            self._block, [each if is_open else 1 for each, is_open in zip(sizes, self._open_axes(), strict=True)]
        )

    @property
    def _is_block_guessed(self) -> bool:
        """The host computes the size for a launch with a body."""
        return any(self._open_axes()) and not launches_its_body(self.plan.kernel)

    def _blocks(self) -> list[Triple]:
        """The smallest first. A later one is for a kernel that needs more threads to fill its workgroup memory."""
        lanes = self._subgroup_size if self._uses_lanes and self._is_block_guessed else 1
        sizes = [1 << bits for bits in range(1, MOST_THREADS.bit_length())]
        blocks = [*(self._with_size(size, max(size, lanes)) for size in sizes), self._with_size(8, max(32, lanes))]
        return sorted(
            (each for each in dict.fromkeys(blocks) if min(each) > 0 and prod(each) <= MOST_THREADS), key=prod
        )

    def largest_block(self) -> Triple | None:
        """None unless its size is guessed."""
        return self._blocks()[-1] if any(self._open_axes()) and self._blocks() else None

    def _larger_block(self, block: Triple) -> Triple | None:
        axes = [axis for axis, is_open in enumerate(self._open_axes()) if is_open]
        suits_any = all(Register(Id.BLOCK_SIZE, axis) in self.usage.registers for axis in axes)
        larger = self._with_size(_FOR_ANY_SIZE)
        is_larger = max(block) < _FOR_ANY_SIZE and prod(block) < prod(larger) <= MOST_THREADS
        return larger if self._is_block_guessed and suits_any and is_larger else None

    def _setups(self, block: Triple, scale: int = 1) -> Iterator[Setup]:
        grid = completed(self._grid, [_FEWEST if is_read else 1 for is_read in self.usage.axes(Id.BLOCK)])
        if min(grid) < 1:
            return
        usual = usual_setup(block, grid, self._subgroup_size, self._launch)
        number = usual.guess.number * scale
        guesses = [Guess(number, number), Guess(number, None), *[Guess(_FEWEST, None)] * (scale == 1)]
        if not launches_its_body(self.plan.kernel):
            yield from (usual._replace(guess=guess) for guess in guesses)
            return
        for guess in [Guess(_FEWEST, _FEWEST)] if None in self._block else guesses:
            block_now, grid_now = (self._launched(level, guess) for level in ("block", "grid"))
            if block_now and grid_now and all(size in (now, 1) for now, size in zip(block_now, block, strict=True)):
                grid_read = [size if wanted > 1 else 1 for size, wanted in zip(grid_now, grid, strict=True)]
                yield usual._replace(guess=guess, grid=completed(grid_read, grid))

    def _launched(self, level: str, guess: Guess) -> Sequence[int] | None:
        """What the host computes with that guess."""
        inputs = Inputs(self.plan, guess)
        sizes = [inputs[each] for each in launched_sizes(self.plan.kernel, level)]
        known = [each for each in sizes if isinstance(each, int) and each > 0]
        return known if len(known) == 3 else None

    # Runs

    def _sensible(self, setups: Iterable[Setup], budget: Budget) -> Pausing[Examination | None]:
        """With the first guess that keeps it inside its buffers, or else its first block."""
        for_one_block = None
        for setup in setups:
            found = Examination(Trace(self.plan, setup, budget))
            for block_id in blocks_to_examine(setup.grid):
                yield from found.run(block_id)
                if found.first or found.has_stopped or not found.trace.is_complete or found.reads_what_none_writes:
                    break
            has_failed = found.is_outside or not found.trace.is_complete
            has_guessed = found.trace.inputs.has_guessed or bool(found.trace.inputs.guessed_shapes)
            if not has_failed or not (has_guessed or self._is_block_guessed):
                return found
            if block_id != _FIRST and not found.first:
                for_one_block = for_one_block or found
            if found.trace.is_over_budget or not has_guessed:
                break
        return for_one_block

    def _is_no_artefact(self, race: Race, examination: Examination) -> bool:
        """More threads than a kernel is written for would write each other's elements, and the next block's."""
        block = examination.trace.setup.block
        if all(size <= _FEWEST for size, is_open in zip(block, self._open_axes(), strict=True) if is_open):
            return True
        pairs = [(each.earlier.touch, each.later.touch) for each in examination.conflicting.values()]
        overlaps = any(one.access.writes and other.access.writes and one.op is other.op for one, other in pairs)
        return race.buffer.space is MemorySpace.WORKGROUP and not overlaps

    def _is_real(self, race: Race, examination: Examination) -> Pausing[bool]:
        return self._is_no_artefact(race, examination) and (yield from holds_for_other_guesses(race, examination))


def races_in(
    plan: Plan, subgroup_sizes: Sequence[int], launch: Operation | None = None, usage: Usage | None = None
) -> Pausing[list[Finding]]:
    """As they show with the first of these sizes. Code for subgroups may be meant for any one, so must race with all.

    `usage` stands in for the kernel's own.
    """
    found: list[Finding] = []
    for size in subgroup_sizes:
        search = Search(plan, size, launch)
        if not (yield from search.prepare(usage)) or not (findings := (yield from search.races())):
            return []
        pairs = {each.race.ops for each in findings}
        found = [found[0], *(each for each in found[1:] if each.race.ops in pairs)] if found else findings
        if not search.usage.depends_on_subgroups:
            break
    return found
