"""Runs pipelines on copies of a program. Those that are tried have most of their work in common, which is done once."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.document.problems import span_of
from mlir_lens.document.transforming import run_steps
from mlir_lens.explaining import kernels
from mlir_lens.explaining.leftovers import KERNELS, LAUNCH, Leftover, leftovers_in
from mlir_lens.explaining.outside import Outside, Rejection
from mlir_lens.explaining.refused_math import refused_by
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.invocations import Invocation, PipelineError
from mlir_lens.passes.migrations.detours import at_base
from mlir_lens.passes.pipeline import Step, known_passes, steps_of
from mlir_lens.passes.rewriter import recorded_refusals
from mlir_lens.passes.sealing import unsealed
from mlir_lens.passes.validity import nesting_fault
from mlir_lens.project.compiler import CompilerError
from mlir_lens.syntax.context import context_of
from mlir_lens.text.edits import Span

Pipeline = tuple[Invocation, ...]


class CannotRun(Exception):
    """Neither we nor a program can run a pass, so nothing is known of what it does."""


class OutOfTime(Exception):
    pass


class Mark(NamedTuple):
    """An op, as it is recognized from one state of the program to the next."""

    span: Span
    """Of the op in the text that it comes from."""
    name: str
    is_in_kernel: bool


class Obstacle(NamedTuple):
    mark: Mark
    complaint: str = ""
    """What follows the op's name in a message. Empty where it simply is not lowered."""
    at: int | None = None
    """The index of the pass that stops at it. None where it is left at the end."""
    is_message: bool = False
    """Whether the complaint is a pass's own error, and so a whole sentence."""

    @property
    def is_cast(self) -> bool:
        return self.mark.name == CAST


@dataclass(eq=False)
class State:
    """The program between two passes. It is never changed, and equal ones are the same object."""

    program: Operation
    marks: dict[Operation, Mark]

    @cached_property
    def forms(self) -> dict[Mark, Counter[Hashable]]:
        """What the ops of each mark look like, apart from their operands and regions."""
        found: dict[Mark, Counter[Hashable]] = {}
        for op, mark in self.marks.items():
            found.setdefault(mark, Counter())[op.operand_types, op.result_types, frozenset(op.attributes.items())] += 1
        return found

    @cached_property
    def leftovers(self) -> list[Obstacle]:
        return self.obstacles(leftovers_in(self.program))

    def obstacles(self, leftovers: Sequence[Leftover]) -> list[Obstacle]:
        return list(dict.fromkeys(Obstacle(self.marks[op], complaint) for op, complaint in leftovers))

    def made_from(self, span: Span) -> dict[Mark, Counter[Hashable]]:
        return {mark: forms for mark, forms in self.forms.items() if mark.span == span}

    def types_of(self, mark: Mark) -> set[Hashable]:
        return {(op.operand_types, op.result_types) for op, own in self.marks.items() if own == mark}

    def op_with(self, mark: Mark) -> Operation | None:
        return next((op for op, own in self.marks.items() if own == mark), None)

    @cached_property
    def launches(self) -> bool:
        return any(mark.name in (LAUNCH, "gpu.launch") for mark in self.forms)


class Effect(NamedTuple):
    """Of one pass or named pipeline. A pass that fails changes nothing, so that the later ones can be judged too."""

    state: State
    faults: tuple[Obstacle, ...] = ()
    refusals: tuple[tuple[Mark, str], ...] = ()
    compiled: tuple[State, ...] = ()
    """Those whose kernels it has pretended to compile."""
    stages: tuple[tuple[Step, State], ...] = ()
    """Our passes that have changed something, each with its result."""

    def then(self, step: Step, later: "Effect") -> "Effect":
        stages = self.stages if later.state is self.state else (*self.stages, (step, later.state))
        faults, refusals = self.faults or later.faults, self.refusals + later.refusals
        return Effect(later.state, faults, refusals, self.compiled + later.compiled, stages)


class Run(NamedTuple):
    pipeline: Pipeline
    start: State
    effects: list[Effect]

    @property
    def states(self) -> list[State]:
        """The one before each pass, and the last."""
        return [self.start, *(each.state for each in self.effects)]

    @property
    def faults(self) -> list[Obstacle]:
        return [fault._replace(at=at) for at, effect in enumerate(self.effects) for fault in effect.faults]

    @property
    def obstacles(self) -> list[Obstacle]:
        """Those of the first pass that fails, or else what is left."""
        faults = self.faults
        return [each for each in faults if each.at == faults[0].at] or self.states[-1].leftovers

    def birth_of(self, obstacle: Obstacle) -> int:
        """The index of the state from which on the op is there."""
        states = self.states[: None if obstacle.at is None else obstacle.at + 1]
        absent = (at for at in reversed(range(len(states))) if obstacle.mark not in states[at].forms)
        return next(absent, -1) + 1


def is_misnested(invocation: Invocation, program: Operation, release: int | None) -> str | None:
    own = known_passes(context_of(program)).get(invocation.name)
    return nesting_fault(invocation.placed(release), context_of(program), release, own.anchor if own else None)


class Machine:
    def __init__(self, program: Operation, source: SourceFile, release: int | None, outside: Outside | None) -> None:
        self.release, self.outside = release, outside
        self.context = context_of(program)
        self.passes = known_passes(self.context)
        self.prefers_outside = False
        """Otherwise it is asked only for the passes that we lack."""
        self.deadline: float | None = None
        self.caveats: dict[str, None] = {}
        self.untried: dict[str, None] = {}
        """The passes that were asked for, and that nothing here has."""
        self.on_pass: Callable[[], None] = lambda: None
        self._source = source
        self._spans: dict[object, Span] = {}
        self._states: dict[Hashable, State] = {}
        self._effects: dict[Hashable, Effect] = {}
        self._compiled: dict[State, list[Obstacle]] = {}
        self.start = self._state(Cloner().op(program))

    def run(self, pipeline: Pipeline) -> Run:
        """Raises `CannotRun` and `OutOfTime`."""
        effects: list[Effect] = []
        for invocation in pipeline:
            effects.append(self.apply(effects[-1].state if effects else self.start, invocation))
        return Run(pipeline, self.start, effects)

    def apply(self, state: State, invocation: Invocation) -> Effect:
        invocation = invocation if invocation.nesting else invocation.placed(self.release)
        key = state, invocation, self.prefers_outside
        if key not in self._effects:
            if self.deadline is not None and time.monotonic() > self.deadline:
                raise OutOfTime
            self.on_pass()
            self._effects[key] = self._effect(state, invocation)
        return self._effects[key]

    def compiled(self, run: Run) -> Run:
        """With the faults that only LLVM finds in its kernels."""
        effects = [
            each._replace(faults=each.faults or tuple(fault for state in each.compiled for fault in self._llvm(state)))
            for each in run.effects
        ]
        return run._replace(effects=effects)

    def works_outside(self, pipeline: Pipeline) -> bool:
        """Whether mlir-opt takes it all the way, in as few runs as can be. True where there is no mlir-opt."""
        state = self.start
        for is_for_outside, group in groupby(pipeline, self._can_go_outside):
            passes = list(group)
            for batch in [passes] if is_for_outside else ([each] for each in passes):
                try:
                    effect = self._run_outside(state, batch) if is_for_outside else self.apply(state, batch[0])
                except CompilerError:
                    return False
                if effect.faults:
                    return False
                state = effect.state
        return not state.leftovers

    def _llvm(self, state: State) -> list[Obstacle]:
        if state not in self._compiled:
            program = at_base(state.program)
            outcomes = [kernels.really_compile(op, self._source) for op in program.walk() if op.name == KERNELS]
            self.caveats.update(dict.fromkeys(each.caveat for each in outcomes if each.caveat))
            faults = (each.fault for each in outcomes if each.fault)
            self._compiled[state] = [Obstacle(self._mark(op), complaint) for op, complaint in faults]
        return self._compiled[state]

    def _can_go_outside(self, invocation: Invocation) -> bool:
        is_compiling = invocation.name == kernels.TO_BINARY or (
            invocation.name in self.passes and any(map(_compiles, self._own_steps(invocation) or ()))
        )
        return bool(self.outside and not is_compiling and not self.outside.why_not(invocation))

    def _own_steps(self, invocation: Invocation) -> list[Step] | None:
        try:
            return steps_of(invocation, self.context)
        except PipelineError:
            return None

    def _effect(self, state: State, invocation: Invocation) -> Effect:
        steps = self._own_steps(invocation)
        if steps is None and not self._can_go_outside(invocation):
            self.untried[invocation.name] = None
            raise CannotRun(self._why_not(invocation))
        if fault := is_misnested(invocation, state.program, self.release):
            around = (mark for mark in state.forms if mark.name == (invocation.nesting or ("",))[-1])
            return Effect(state, (Obstacle(next(around, state.marks[state.program]), fault, is_message=True),))
        if (steps is None or self.prefers_outside) and self._can_go_outside(invocation):
            try:
                return self._run_outside(state, [invocation])
            except CompilerError as error:
                if steps is None:
                    raise CannotRun(f"{invocation.name} could not be run: {error}") from None
                self.caveats[f"{invocation.name} was run by mlir-lens alone: {error}"] = None
        effect = Effect(state)
        for step in steps or ():
            effect = effect.then(step, (self._pretend if _compiles(step) else self._run_own)(effect.state, step))
        return effect

    def _why_not(self, invocation: Invocation) -> str:
        lack = "does not have all of those options" if invocation.name in self.passes else "does not have it"
        theirs = self.outside.why_not(invocation) if self.outside else "no mlir-opt for this file is at hand"
        return f"{invocation.name} cannot be run: mlir-lens {lack}, and {theirs}"

    def _run_outside(self, state: State, invocations: Sequence[Invocation]) -> Effect:
        assert self.outside
        result = self.outside.run(state.program, invocations)
        if isinstance(result, Rejection):
            return Effect(state, (Obstacle(state.marks[result.op], result.message, is_message=True),))
        return Effect(self._state(result))

    def _run_own(self, state: State, step: Step) -> Effect:
        if illegal := refused_by(step.pass_.name, state.program):
            return Effect(state, tuple(state.obstacles([Leftover(op, "is illegal there") for op in illegal])))
        program = Cloner().op(state.program)
        with recorded_refusals() as refused:
            failure = run_steps(program, [step])
        if failure:
            span, message = failure.error.span, failure.error.message
            there = [mark for mark in state.forms if mark.span == span] or [state.marks[state.program]]
            mark = next((each for each in there if f"'{each.name}'" in message), there[-1])
            return Effect(state, (Obstacle(mark, message, is_message=True),))
        refusals = tuple((self._mark(op), reason) for op, reason in refused.items() if op.block)
        return Effect(self._state(program), refusals=refusals)

    def _pretend(self, state: State, step: Step) -> Effect:
        faults: list[Leftover] = []

        def compile_modules(root: Operation, options: object) -> None:
            faults.extend(fault for module in kernels.modules_of(root) for fault in kernels.compile_faults(module))
            if not faults:
                kernels.pretend_to_compile(root)

        after = self._run_own(state, step._replace(pass_=replace(step.pass_, run=compile_modules)))
        if faults:
            return Effect(state, tuple(dict.fromkeys(Obstacle(self._mark(op), complaint) for op, complaint in faults)))
        return after if after.state is state else after._replace(compiled=(state,))

    def _mark(self, op: Operation) -> Mark:
        if op.origin is None or op.origin not in self._spans:
            self._spans[op.origin] = span_of(op)
        return Mark(self._spans[op.origin], unsealed(op.kind).name, op.enclosing(KERNELS) is not None)

    def _state(self, program: Operation) -> State:
        marks = {op: self._mark(op) for op in program.walk()}
        return self._states.setdefault((*_structure(program), *marks.values()), State(program, marks))


def _compiles(step: Step) -> bool:
    return step.pass_.name == kernels.TO_BINARY


def _structure(program: Operation) -> Iterator[Hashable]:
    """Equal for two programs only if they are the same but for their names."""
    numbers: dict[object, int] = {}

    def numbered(parts: Sequence[object]) -> tuple[int, ...]:
        return tuple(numbers.setdefault(part, len(numbers)) for part in parts)

    for op in program.walk():
        parts = numbered((op.block, *op.operands, *op.results, *op.successors))
        yield op.name, parts, op.result_types, frozenset(op.attributes.items())
        for region in op.regions:
            yield tuple((numbered((block, *block.arguments)), block.argument_types) for block in region.blocks)
