"""Runs a region of several blocks, in the simulator's order."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from mlir_lens import ir
from mlir_lens.analysis.accesses.events import Skip, Unfollowed
from mlir_lens.analysis.accesses.regions import Arrival, joined, ways_taken
from mlir_lens.analysis.accesses.running import Impossible, Reach, Rounds, Runner, Running
from mlir_lens.analysis.accesses.values import Known
from mlir_lens.analysis.schedule import Loop, Step
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.interfaces.loops import Leaves, Leaving
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.ir.dominance import successors_of


def _steps_in(parts: Sequence[Step | Loop]) -> list[Step]:
    return [step for part in parts for step in (_steps_in(part.body) if isinstance(part, Loop) else [part])]


class Branching:
    def __init__(self, runner: Runner, region: Region, reach: Reach) -> None:
        self._runner, self._region, self._is_certain = runner, region, reach.is_certain
        self._flow = runner.plan.program.flow(region)
        self._waiting: defaultdict[Block, list[Arrival]] = defaultdict(list)
        self._waiting[region.entry].append((reach.threads, ()))
        self._doubtful: set[Block] = set()
        """Those after which data decides where a thread goes. It is then sent each way."""
        self._left: list[Arrival] = []

    def run(self) -> Running[list[Known]]:
        yield from self._run_parts(self._runner.plan.schedule(self._region))
        return joined(self._left, self._runner.count)

    def _run_parts(self, parts: Sequence[Step | Loop]) -> Running[None]:
        self._runner.budget.spend(len(parts))
        for part in parts:
            if isinstance(part, Loop):
                yield from self._run_loop(part)
            elif arrivals := self._waiting.pop(part.block, None):
                yield from self._run_step(part, arrivals)

    def _run_step(self, step: Step, arrivals: Sequence[Arrival]) -> Running[None]:
        runner, block, end = self._runner, step.block, step.terminator
        if end is None or not runner.plan.ends_a_block(end):
            raise ir.Unknowable
        threads = reduce(or_, (threads for threads, _ in arrivals))
        is_certain = not any(source in self._doubtful for source, _ in self._flow.controllers(block))
        if block is not self._region.entry:
            runner.bind(block.raw_arguments, joined(arrivals, runner.count))
        yield from runner.run_block(block, Reach(threads, is_certain and self._is_certain))
        if Leaves.of(end.kind) is Leaving.TRAP:
            if self._is_certain and not self._doubtful:
                raise Impossible
        elif not end.successors:
            self._left.append((threads, [runner.values[each] for each in end.operands]))
        else:
            ways = [threads] if len(end.successors) == 1 else ways_taken(runner, end, threads)
            (self._doubtful.discard if ways and is_certain else self._doubtful.add)(block)
            for number, taking in enumerate(ways or [threads] * len(end.successors)):
                if taking:
                    self._waiting[end.successors[number]].append((taking, self._passed(end, number)))

    def _passed(self, branch: Operation, number: int) -> list[Known]:
        forwarded = SuccessorOperands.of(branch.kind)
        return [self._runner.values[each] for each in forwarded(branch, number)] if forwarded else []

    def _run_loop(self, loop: Loop) -> Running[None]:
        steps = _steps_in(loop.body)
        exits = [(step.block, to) for step in steps for to in successors_of(step.block) if to not in loop.blocks]
        self._doubtful -= loop.blocks
        with Rounds(self._runner) as rounds:
            entered = inside = self._threads_in(steps)
            have_parted = False
            while inside:
                have_parted = inside != entered
                yield from self._run_parts(loop.body)
                rounds.done += 1
                may_spin = any(source in self._doubtful for source, _ in exits)
                if (inside := self._threads_in(steps)) and (may_spin or rounds.are_enough):
                    yield from self._leave(steps, [to for _, to in exits], inside, may_spin=may_spin)
                    inside, have_parted = 0, True
        if have_parted:  # each thread would have the values of its own last round
            self._runner.bind([value for step in steps for value in step.kept], ())

    def _threads_in(self, steps: Sequence[Step]) -> int:
        return reduce(or_, (threads for step in steps for threads, _ in self._waiting.get(step.block, ())), 0)

    def _leave(self, steps: Sequence[Step], exits: Sequence[Block], threads: int, *, may_spin: bool) -> Running[None]:
        """Without running the other rounds."""
        for step in steps:
            self._waiting.pop(step.block, None)
            self._doubtful.add(step.block)
        for block in exits:
            self._waiting[block].append((threads, ()))
        branch = steps[0].terminator
        assert branch
        yield (
            Unfollowed(branch)
            if may_spin
            else Skip(branch, self._runner.plan.may_order(op for step in steps for op in step.ops))
        )
