"""The changes to a pipeline that may take an obstacle away, from what each pass is seen to do to that op."""

from collections.abc import Iterable, Iterator

from mlir_lens.catalog.passes import versions_of
from mlir_lens.explaining.candidates import Candidates
from mlir_lens.explaining.leftovers import KERNELS, LAUNCH
from mlir_lens.explaining.machine import CannotRun, Machine, Obstacle, Pipeline, Run, State, is_misnested
from mlir_lens.passes.invocations import MODULE, Invocation
from mlir_lens.passes.registry import all_passes

_MOST_KINDS = 6

Edits = Iterable[Pipeline]
"""Alternatives of one kind, such as a pass at each of its possible places."""


def _replaced(pipeline: Pipeline, at: int, *new: Invocation) -> Pipeline:
    return (*pipeline[:at], *new, *pipeline[at + 1 :])


def _inserted(pipeline: Pipeline, at: int, new: Invocation) -> Pipeline:
    return (*pipeline[:at], new, *pipeline[at:])


def _moved(pipeline: Pipeline, old: int, at: int, new: Invocation) -> Pipeline:
    return _replaced(_inserted(pipeline, at, new), old + (at <= old))


def _unnested(invocation: Invocation) -> Invocation:
    """Where a flag of its own would put it."""
    return invocation._replace(nesting=None)


def _lateness(obstacle: Obstacle) -> tuple[bool, ...]:
    """Casts and modules mostly stay because of the others. What needs several passes gives work to the last ones."""
    name, dialect = obstacle.mark.name, obstacle.mark.name.partition(".")[0]
    is_direct = any(each.endswith(f"{dialect}-to-llvm") for each in all_passes())
    is_last = obstacle.is_cast, name == KERNELS
    return (
        *is_last,
        is_direct and name != "gpu.launch",
        not obstacle.mark.is_in_kernel,
        dialect != "gpu",
        name == LAUNCH,
    )


def _telling(obstacles: list[Obstacle]) -> list[Obstacle]:
    """One of each dialect, in the order in which to deal with them."""
    kinds: dict[object, Obstacle] = {}
    for each in sorted(obstacles, key=_lateness):
        name = each.mark.name
        kinds.setdefault((name if name == KERNELS else name.partition(".")[0], each.mark.is_in_kernel), each)
    return list(kinds.values())[:_MOST_KINDS]


def _behind_a_complaint(run: Run, fault: Obstacle) -> list[Obstacle]:
    """A pass may stop at one op, such as a launch, because the kernel has not been lowered."""
    if fault.at is None or not fault.complaint or fault.mark.is_in_kernel:
        return []
    there = run.states[fault.at].forms
    left = [each for each in run.states[-1].leftovers if each.mark.is_in_kernel and each.mark in there]
    return [each._replace(at=fault.at) for each in _telling(left)[:1]]


class Editor:
    def __init__(self, machine: Machine, candidates: Candidates) -> None:
        self._machine, self._candidates = machine, candidates

    def edits_of(self, run: Run) -> Iterator[tuple[Obstacle, Edits]]:
        """The likeliest first. They are worked out only as far as they are asked for."""
        obstacles = _telling(run.obstacles)
        if (at := obstacles[0].at) is not None and is_misnested(
            run.pipeline[at], run.start.program, self._machine.release
        ):
            yield obstacles[0], self._renestings(run.pipeline, at, run.states[at])
            return
        yield obstacles[0], self._candidates.across_functions(run.pipeline, run.states[-1])
        if obstacles[0].is_cast:  # either nothing cancels it, or the passes on its two sides disagree
            yield from ((obstacles[0], edits) for edits in self._by_a_pass(run, obstacles[0], most=1))
            yield obstacles[0], self._candidates.agreements(run.pipeline)
        for each in dict.fromkeys([*_behind_a_complaint(run, obstacles[0]), *obstacles]):
            yield from ((each, edits) for edits in self._by_a_pass(run, each))
        for each in obstacles:
            yield each, self._by_waiting(run, each)
            yield each, self._after_a_beginning(run, each)
        for each in obstacles[:1]:
            yield each, self._candidates.agreements(run.pipeline)
            yield from ((each, edits) for edits in self._by_options(run, each))

    @staticmethod
    def _renestings(pipeline: Pipeline, at: int, before: State) -> Edits:
        """Nested in an op that the program lacks, a pass would be left out in all but name."""
        names = {op.name for op in before.program.walk()}
        nestings = [(MODULE, "func.func"), (MODULE, KERNELS, "gpu.func")]
        for nesting in (None, *([each for each in nestings if each[-1] in names] or nestings)):
            yield _replaced(pipeline, at, pipeline[at]._replace(nesting=nesting))

    def _touches(self, new: Invocation, state: State, obstacle: Obstacle) -> bool:
        try:
            after = self._machine.apply(state, new).state
        except CannotRun:
            return False
        if obstacle.mark not in state.forms:  # the pass that fails has made it
            return after.made_from(obstacle.mark.span) != state.made_from(obstacle.mark.span)
        return after.forms.get(obstacle.mark) != state.forms[obstacle.mark]

    def _fails(self, new: Invocation, state: State) -> bool:
        try:
            return bool(self._machine.apply(state, new).faults)
        except CannotRun:
            return False

    def _working_form(self, new: Invocation, states: list[State], obstacle: Obstacle) -> Invocation | None:
        """The pass, if it does something to the op. `states` go from the last to the first that has the op.

        It is tried on the last, and on each in which the op has just changed. One that fails there may work in
        between, or with another option.
        """
        forms = [state.forms.get(obstacle.mark) for state in states]
        probed = [states[0], *(state for at, state in enumerate(states, 1) if forms[at : at + 1] != forms[at - 1 : at])]
        if any(self._touches(new, state, obstacle) for state in probed):
            return new
        if not any(self._fails(new, state) for state in probed):
            return None
        if any(self._touches(new, state, obstacle) for state in states):
            return new
        variants = self._candidates.variants(new) if new.name.startswith("convert-") else ()
        return next((each for each in variants if self._touches(each, states[0], obstacle)), None)

    def _by_a_pass(self, run: Run, obstacle: Obstacle, most: int | None = None) -> Iterator[Edits]:
        """A pass that does something to the op is put where the op exists, from elsewhere if the pipeline has it."""
        pipeline, states = run.pipeline, run.states
        last = len(pipeline) if obstacle.at is None else obstacle.at
        places = range(last, min(run.birth_of(obstacle), last) - 1, -1)
        probed = [states[at] for at in places]
        for candidate in self._candidates.passes_for(obstacle, states[last])[:most]:
            had = [at for at, each in enumerate(pipeline) if each.name == candidate.name]
            new = _unnested(pipeline[had[0]]) if had else self._candidates.configured(candidate, pipeline)
            if working := self._working_form(new, probed, obstacle):
                for old in had:
                    nearest = [at for _, at in sorted((abs(at - old), at) for at in places)]
                    yield [_moved(pipeline, old, at, working) for at in nearest]
                yield [_inserted(pipeline, at, working) for at in places]

    def _after_a_beginning(self, run: Run, obstacle: Obstacle) -> Edits:
        """A pass may belong inside a named pipeline. Then it goes in front, after the stages that it needs."""
        for at, effect in enumerate(run.effects):
            beginning: Pipeline = ()
            for step, state in effect.stages[:-1]:
                if step.options != step.pass_.options() or not versions_of(step.pass_.name, self._machine.release):
                    break
                beginning += (Invocation(step.pass_.name),)
                for candidate in self._candidates.passes_for(obstacle, state):
                    if candidate.name != run.pipeline[at].name and self._touches(candidate, state, obstacle):
                        yield _replaced(run.pipeline, at, *beginning, candidate, run.pipeline[at])

    @staticmethod
    def _by_waiting(run: Run, obstacle: Obstacle) -> Edits:
        """The pass that made the op, or that stops at it, runs later. So may any that has changed it before."""
        pipeline, made = run.pipeline, [state.made_from(obstacle.mark.span) for state in run.states]
        last = len(pipeline) if obstacle.at is None else obstacle.at
        involved = [at for at in reversed(range(last)) if made[at] != made[at + 1]]
        for old in [*involved, *([] if obstacle.at is None else [obstacle.at])]:
            yield from (_moved(pipeline, old, at, pipeline[old]) for at in range(old + 2, len(pipeline) + 1))

    def _by_options(self, run: Run, obstacle: Obstacle) -> Iterator[Edits]:
        """Of the pass that fails, and then of those before it."""
        last = len(run.pipeline) - 1 if obstacle.at is None else obstacle.at
        for at in range(last, -1, -1):
            yield [_replaced(run.pipeline, at, each) for each in self._candidates.variants(run.pipeline[at])]
