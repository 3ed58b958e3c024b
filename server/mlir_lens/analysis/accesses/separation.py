"""What a barrier does for a kernel: which accesses one separates, and where a new one ends a race."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from mlir_lens.analysis.accesses.conflicts import Conflict
from mlir_lens.analysis.accesses.examination import Examination, Race
from mlir_lens.analysis.accesses.inputs import Setup
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.races import Finding, Search, blocks_to_examine
from mlir_lens.analysis.accesses.running import Budget, Pausing
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.program import is_home
from mlir_lens.ir import Operation
from mlir_lens.ir.dominance import block_dominates

_MOST_PLACES = 6


class Separation(NamedTuple):
    conflicts: list[Conflict]
    """Those that there would be without the barrier, and are not with it. One for each pair of ops."""
    setup: Setup
    has_guessed: bool
    has_skipped: bool
    is_all: bool
    """Whether every access that could conflict was followed."""


class Remedy(NamedTuple):
    place: Operation
    """A barrier before this op ends a race."""
    mended: Examination

    def also_ends(self, race: Race) -> bool:
        return race.is_within_a_block and race.ops not in self.mended.races


def _follows_everything(examination: Examination) -> bool:
    touches = examination.touches.values()
    written = {each.buffer for each in touches if each.access.writes}
    shared = (each for each in touches if each.buffer is None or each.buffer.space is not MemorySpace.PRIVATE)
    doubtful = [each.buffer for each in shared if each.offset is None or not each.is_certain]
    is_doubtful = any(buffer in written or (written and (buffer is None or None in written)) for buffer in doubtful)
    has_failed = examination.has_divided_barrier or examination.has_unfollowed_ops or not examination.trace.is_complete
    return not is_doubtful and not has_failed


def _compared(barrier: Operation, plan: Plan, setup: Setup) -> Pausing[tuple[list[Conflict], bool, Examination]]:
    """The conflicts that the barrier prevents, whether it is known to prevent no others, and the run without it."""
    kept, dropped = (Examination(Trace(plan, setup), without) for without in (None, barrier))
    for block in blocks_to_examine(setup.grid):
        yield from kept.run(block)
        yield from dropped.run(block)
    conflicts = [conflict for ops, conflict in dropped.conflicting.items() if ops not in kept.conflicting]
    # Where two ops conflict even with the barrier, it may still separate other runs of them.
    return conflicts, _follows_everything(dropped) and not kept.conflicting, dropped


def separated_by(barrier: Operation, search: Search) -> Pausing[Separation | None]:
    """None where the kernel cannot be followed, or does not reach the barrier."""
    if not (yield from search.prepare()) or not (examinations := (yield from search.examinations())):
        return None
    setup = examinations[-1].trace.setup
    conflicts, is_all, dropped = yield from _compared(barrier, search.plan, setup)
    if not dropped.has_ignored_barrier:
        return None
    is_all &= not dropped.has_stopped
    if is_all and not conflicts and (largest := search.largest_block()):
        in_largest, is_all, _ = yield from _compared(barrier, search.plan, setup._replace(block=largest))
        is_all &= not in_largest
    return Separation(conflicts, setup, dropped.trace.inputs.has_guessed, dropped.has_skipped, is_all)


def _places_before(op: Operation, callers: Callable[[Operation], list[Operation]]) -> Iterator[Operation]:
    """Ops that run before it on its way, and itself, the innermost first."""
    seen = set()
    while op not in seen and (block := op.block) and (region := block.region) and (owner := region.raw_parent):
        seen.add(op)
        yield op
        earlier = [each for each in region.blocks if each is not block and block_dominates(each, block)]
        yield from (each.raw_last for each in reversed(earlier) if each.raw_last)
        if is_home(owner) and not (calls := callers(owner)):
            return
        op = calls[0] if is_home(owner) else owner


def remedy_for(finding: Finding, is_reached_by_all: Callable[[Operation], bool]) -> Pausing[Remedy | None]:
    """Of several places, the outermost."""
    race, trace = finding.race, finding.examination.trace
    if not race.is_within_a_block or race.earlier.touch is race.later.touch:
        return None
    plan = trace.plan

    def callers(function: Operation) -> list[Operation]:
        return [op for op in plan.prepare() if plan.action(op).detail is function]

    places = list(islice(filter(is_reached_by_all, _places_before(race.later.touch.op, callers)), _MOST_PLACES))
    blocks = blocks_to_examine(trace.setup.grid) if race.buffer.space is MemorySpace.GLOBAL else [race.later.block]
    for place in reversed(places):
        again = Examination(Trace(plan, trace.setup, Budget(), added_barrier=place))
        for _ in chain.from_iterable(map(again.run, blocks)):
            if race.ops in again.races:
                break
            yield
        if again.trace.is_complete and not again.has_divided_barrier and race.ops not in again.races:
            return Remedy(place, again)
    return None
