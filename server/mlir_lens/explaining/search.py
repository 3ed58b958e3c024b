"""Looks for the pipeline nearest to a faulty one that works, always going on from the best so far."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import count

from mlir_lens.explaining.edits import Editor, Edits
from mlir_lens.explaining.machine import CannotRun, Machine, Obstacle, Pipeline, Run

_MOST_PIPELINES = 600
_Badness = tuple[int, int, int]


def badness_of(run: Run) -> _Badness:
    """By the user's ops, since lowering one gives several. Lowering also gives casts, so they count only at the end."""
    left = [*run.faults, *run.states[-1].leftovers]
    ops = {each.mark.span for each in left if not each.is_cast}
    return len(ops), len({each.at for each in run.faults}), 0 if ops else len(left)


def _is_gone(obstacle: Obstacle, run: Run) -> bool:
    return not any(each[:2] == obstacle[:2] for each in run.obstacles)


def _is_reshaped(obstacle: Obstacle, before: Run, after: Run) -> bool:
    """An op may be lowered to simpler ones of its own name, such as a transfer of two dimensions to those of one."""
    old, new = (run.states[-1].types_of(obstacle.mark) for run in (before, after))
    return obstacle.at is None and not obstacle.is_cast and not after.faults and not old <= new


def _work_left(run: Run) -> tuple[_Badness, int]:
    """Of two places for a pass, the better is that from which the later passes lower what it makes."""
    return badness_of(run), sum(not each.is_cast for each in run.states[-1].leftovers)


class Search:
    def __init__(self, machine: Machine, editor: Editor, faulty: Run, start: Run, *, must_launch: bool) -> None:
        """`faulty` is the run of the user's pipeline, and `start` that or one which is already changed."""
        self._machine, self._editor, self._faulty, self._start = machine, editor, faulty, start
        self._must_launch = must_launch
        self._tried = {start.pipeline}
        self._ends = {(start.states[-1], tuple(start.faults))}

    def mended(self, attempts: list[Run]) -> Run | None:
        """Adds those that get part of the way to `attempts`. Raises `OutOfTime`."""
        newest_first = count(0, -1)
        pending: list[tuple[_Badness, int, Run, Iterator[tuple[Obstacle, Edits]]]] = []

        def go_on_from(run: Run) -> None:
            attempts.append(run)
            heapq.heappush(pending, (badness_of(run), next(newest_first), run, self._editor.edits_of(run)))

        go_on_from(self._start)
        while pending and len(self._tried) < _MOST_PIPELINES:
            badness, _, parent, groups = pending[0]
            if (group := next(groups, None)) is None:
                heapq.heappop(pending)
                continue
            steps = []
            for run in self._new_runs(group[1]):
                if not run.obstacles and not (run := self._machine.compiled(run)).obstacles:
                    return self._trimmed(run)
                if badness_of(run) < badness or _is_gone(group[0], run) or _is_reshaped(group[0], parent, run):
                    steps.append(run)
            if steps:
                go_on_from(min(steps, key=_work_left))
        return None

    def _new_runs(self, edits: Edits) -> Iterator[Run]:
        for pipeline in edits:
            if pipeline not in self._tried and (run := self._run(pipeline)):
                self._tried.add(pipeline)
                end = run.states[-1], tuple(run.faults)
                if end not in self._ends:
                    self._ends.add(end)
                    yield run

    def _run(self, pipeline: Pipeline) -> Run | None:
        """None also where the kernels are lost, as when their loops become the host's."""
        try:
            run = self._machine.run(pipeline)
        except CannotRun:
            return None
        return run if run.states[-1].launches or not self._must_launch else None

    def _trimmed(self, run: Run) -> Run:
        """Without the new passes that later changes have made needless."""
        written = Counter(each.name for each in self._faulty.pipeline)
        for at in reversed(range(len(run.pipeline))):
            name = run.pipeline[at].name
            if sum(each.name == name for each in run.pipeline) > written[name]:
                shorter = self._run(run.pipeline[:at] + run.pipeline[at + 1 :])
                if shorter and not shorter.obstacles and not self._machine.compiled(shorter).obstacles:
                    run = shorter
        return run
