"""The cost of each access of a kernel.

What the text leaves open, an integer argument or a dynamic size, is guessed in several ways. A cost counts as known if
the lanes lie alike under all of them.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple

from mlir_lens.analysis.accesses.inputs import Guess, Setup, Triple
from mlir_lens.analysis.accesses.plans import Plan, Role
from mlir_lens.analysis.accesses.running import Budget
from mlir_lens.analysis.accesses.setups import completed, usage_of
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.aliasing import base_of, is_allocated
from mlir_lens.analysis.costs.counting import Cost, Piece, worse
from mlir_lens.analysis.costs.launches import KnownLaunch
from mlir_lens.analysis.costs.tallies import Doubt, Site, Tallies, Tally, space_accessed
from mlir_lens.analysis.data_layout import rounded_up
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import ops_in, place_in_text
from mlir_lens.interfaces.threads import Id
from mlir_lens.targets import MOST_THREADS, Chip

_GUESSED_BLOCKS = 4
"""Along an axis of the grid whose ids the kernel reads, and whose size nothing states."""
_ROUND_SIZE = 256
_SMALL_GUESS = Guess(5, 7, spread=2)
_LARGEST_GUESS = 1 << 20


class Effort(NamedTuple):
    blocks: int
    work: int
    """For a block, and for all the blocks of a trace."""
    patience: float = 1
    """With the rounds of a loop, in the first block."""


WHILE_TYPING, THOROUGH = Effort(4, 20_000), Effort(64, 600_000, 16)


class AccessCost(NamedTuple):
    site: Site
    cost: Cost | None
    doubt: Doubt | None
    tally: Tally | None = None
    """What was seen under the first guess, even where the cost is not known."""


def _sites(plan: Plan) -> Iterator[Site]:
    """Going by the types alone."""
    for op in (op for function in plan.functions() for op in ops_in(function)):
        action = plan.action(op)
        for access in (footprint.access for footprint in action.detail) if action.role is Role.ACCESS else ():
            base = base_of(access.buffer)
            is_own = is_allocated(base) and not space_of(base.type)
            is_own = is_own and plan.program.home(plan.program.block_of(base)) is plan.program.home(op.block)
            yield Site(op, MemorySpace.PRIVATE if is_own else space_accessed(access))


def _some_blocks(grid: Sequence[int], most: int) -> list[Triple]:
    """The first, the last, and those nearest to the first."""
    near = sorted(product(*(range(min(size, most if axis == 0 else 8)) for axis, size in enumerate(grid))), key=sum)
    chosen = dict.fromkeys((near[0], tuple(size - 1 for size in grid), *near))
    return [(x, y, z) for x, y, z in islice(chosen, most)]


def _lie_alike(one: Piece | None, other: Piece | None) -> bool:
    """Whether the lanes that take part in both are equally far apart."""
    pairs = zip(one.offsets, other.offsets, strict=False) if one and other else ()
    return len({first - second for first, second in pairs if first is not None and second is not None}) <= 1


class _Launched:
    """The costs under one launch."""

    def __init__(self, plan: Plan, launch: KnownLaunch, block: Triple, chip: Chip, effort: Effort) -> None:
        self._plan, self._launch, self._block, self._chip, self._effort = plan, launch, block, chip, effort
        axes = usage_of(plan).axes(Id.BLOCK)
        self._grid = completed(launch.grid, [_GUESSED_BLOCKS if is_read else 1 for is_read in axes])
        distinct = [size if is_read else 1 for size, is_read in zip(self._grid, axes, strict=True)]
        self._blocks = _some_blocks(distinct, effort.blocks)
        self._is_complete = True
        self.is_over_budget = self._has_guessed = False
        threads = max(threads * blocks for threads, blocks in zip(block, self._grid, strict=True))
        large = min(rounded_up(max(threads, prod(block)), _ROUND_SIZE), _LARGEST_GUESS)
        self.tallies = self._traced(Guess(large, large), self._blocks)
        self._odd = self._small = None
        if self._has_guessed and not self.is_over_budget:
            self._odd = self._traced(Guess(large + 1, large + 1, spread=2), self._blocks)
            if not self._is_complete:  # the kernel asserts that its sizes are round
                self._odd = self._traced(Guess(2 * large, 2 * large, spread=large), self._blocks)
            self._small = self._traced(_SMALL_GUESS, self._blocks[:1])

    def _traced(self, guess: Guess, blocks: Sequence[Triple]) -> Tallies:
        setup = Setup(self._block, self._grid, self._chip.subgroup_size, guess, self._launch.op)
        trace = Trace(self._plan, setup, budget := Budget(self._effort.work))
        tallies, work_of_a_block = Tallies(self._chip, setup.thread_count), 0
        for number, block in enumerate(blocks):
            if budget.left < work_of_a_block * 2:
                break
            budget.patience = 1 if number else self._effort.patience
            is_sure_to_run = not number or (all(self._launch.grid) and not trace.inputs.has_guessed)
            tallies.add(trace.events(block), may_be_outside=is_sure_to_run)
            work_of_a_block = work_of_a_block or self._effort.work - budget.left
        self._is_complete = trace.is_complete
        self.is_over_budget |= trace.is_over_budget
        self._has_guessed |= trace.inputs.has_guessed
        return tallies

    def cost_at(self, site: Site) -> AccessCost:
        tally = self.tallies[site]
        doubt = Doubt.BUDGET if self.is_over_budget else tally.doubt or self._doubt_about(site, tally)
        return AccessCost(site, None if doubt else tally.worst, doubt, tally)

    def _doubt_about(self, site: Site, tally: Tally) -> Doubt | None:
        if tally.worst is None:
            return Doubt.UNREACHED
        if tally.has_unsure_lanes and tally.worst.badness[0] > 1:  # fewer lanes cannot do better than 1
            return Doubt.DATA
        if self._odd is None or self._small is None:
            return None
        odd, small = self._odd.get(site), self._small.get(site)
        is_same = bool(odd and odd.worst and odd.worst.badness == tally.worst.badness)
        is_same = is_same and all(_lie_alike(tally.first, each.first) for each in (odd, small) if each)
        return None if is_same else Doubt.ARGUMENTS


def assumed_block(plan: Plan, chip: Chip) -> Triple | None:
    """For a kernel that states no size. Where it goes by x alone, a row is taken to fill a subgroup."""
    return None if any(usage_of(plan).axes(Id.THREAD)[1:]) else (chip.subgroup_size, 1, 1)


def _worst_of(one: AccessCost | None, other: AccessCost) -> AccessCost:
    if one is None or (one.cost and not other.cost and other.doubt is not Doubt.UNREACHED):
        return other
    if one.doubt is Doubt.UNREACHED:
        return other
    return other if one.cost and other.cost and worse(one.cost, other.cost) is other.cost else one


def costs_of(plan: Plan, launches: Sequence[KnownLaunch], chip: Chip | None, effort: Effort) -> list[AccessCost]:
    """In the order of the text, for the worst of the launches. Private memory is left out."""
    found: dict[Site, AccessCost] = {}
    lack = Doubt.UNREACHED
    for launch in launches:
        block = launch.block or (assumed_block(plan, chip) if chip else None)
        if chip is None or block is None or prod(block) > MOST_THREADS:
            lack, found = Doubt.BLOCK if chip else Doubt.CHIP, {}
            break
        launched = _Launched(plan, launch, block, chip, effort)
        lack = Doubt.BUDGET if launched.is_over_budget else lack
        for site in launched.tallies:
            found[site] = _worst_of(found.get(site), launched.cost_at(site))
    reached = {site.op for site in found}
    found |= {site: AccessCost(site, None, lack) for site in _sites(plan) if site.op not in reached}
    shared = (each for each in found.values() if each.site.space is not MemorySpace.PRIVATE)
    return sorted(shared, key=lambda each: place_in_text(each.site.op))
