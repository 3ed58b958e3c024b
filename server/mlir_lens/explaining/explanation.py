"""The whole answer for one program and one pipeline."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.catalog.passes import passes_of, versions_of
from mlir_lens.document import Chunk, Document, programs
from mlir_lens.explaining.candidates import Candidates
from mlir_lens.explaining.changes import changes_between, in_words
from mlir_lens.explaining.edits import Editor
from mlir_lens.explaining.leftovers import skipped_modules
from mlir_lens.explaining.machine import CannotRun, Machine, OutOfTime, Pipeline, Run
from mlir_lens.explaining.outside import Outside
from mlir_lens.explaining.reasons import Reasons
from mlir_lens.explaining.search import Search, badness_of
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.invocations import Invocation, PipelineError, as_flags
from mlir_lens.passes.pipeline import known_passes
from mlir_lens.passes.validity import option_fault
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.versions import release_of_program
from mlir_lens.releases import BASE
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.suggestions import closest
from mlir_lens.trust import Trust

SECONDS = 60
_RECONCILE = "reconcile-unrealized-casts"
_TIDYING = ("canonicalize", "cse", _RECONCILE)


class HasErrors(Exception):
    """The program itself has, so no pass can run."""

    def __init__(self, errors: list[Diagnostic]) -> None:
        super().__init__(errors[0].message)
        self.errors = errors


class Explanation(NamedTuple):
    errors: list[Diagnostic]
    """At places in the chunk. There are none if the pipeline works."""
    notes: list[str]
    flags: list[str] | None = None
    """Those of a whole pipeline that has been run, and works."""


class Subject(NamedTuple):
    chunk: Chunk
    source: SourceFile
    release: int | None
    chips: ChipChoice
    outside: Outside | None


def _errors_of(chunk: Chunk) -> list[Diagnostic]:
    errors = programs.reading_errors(chunk, allows_unregistered=True)
    return errors or programs.verification_errors(chunk) or programs.unknown_syntax_errors(chunk)


def subject_of(document: Document, chunk: Chunk, chips: ChipChoice, compiler: Compiler | None, trust: Trust) -> Subject:
    """An mlir-opt of another release than the text's is no judge of it. Raises `HasErrors`."""
    theirs = release_of_program(compiler.program, compiler.seconds) if compiler else None
    is_theirs_to_choose = theirs not in (None, BASE) and not chunk.context.is_named
    own = Chunk(chunk.text, chunk.context.under(theirs), chunk.start) if theirs and is_theirs_to_choose else None
    if own is None or _errors_of(own):
        own = programs.under_one_release(Chunk(chunk.text, chunk.context, chunk.start))
    if errors := _errors_of(own):
        raise HasErrors(sorted(errors, key=lambda error: error.span))
    release = own.context.release.number if own.context.is_named else None
    outside = Outside(compiler, own, trust, release) if compiler and theirs in (None, release or BASE) else None
    source = SourceFile(document.name, document.buffer, own.start)
    return Subject(own, source, release, chips, outside if outside and outside.reads(own.program) else None)


def _require_known(invocation: Invocation, subject: Subject) -> None:
    name, release = invocation.name, subject.release
    if fault := option_fault(invocation, release):
        raise PipelineError(fault.message)
    ours = known_passes(subject.chunk.context)
    theirs = subject.outside.passes if subject.outside else {}
    if name not in ours and name not in theirs and not versions_of(name, release):
        meant = closest(name, [*ours, *theirs, *passes_of()])
        raise PipelineError(f"'{name}' is not a pass that is known" + (f"; did you mean '{meant}'?" if meant else ""))


def _judged(machine: Machine, pipeline: Pipeline) -> Run:
    run = machine.run(pipeline)
    return run if run.obstacles else machine.compiled(run)


def _idle_passes(run: Run) -> list[str]:
    pairs = zip(run.pipeline, run.states, run.states[1:], strict=False)
    idle = [each.name for each, before, after in pairs if before is after and each.name not in _TIDYING]
    return [f"these passes change nothing: {', '.join(idle)}"] if idle else []


def _unreconciled_at(run: Run) -> int | None:
    """The place after the conversion that has cancelled the last casts. mlir-opt's cancel fewer than ours."""
    with_casts = [at for at, state in enumerate(run.states[:-1]) if any(each.name == CAST for each in state.forms)]
    later = run.pipeline[with_casts[-1] :] if with_casts else ()
    outermost = [each.name for each in later if len(each.nesting or ()) <= 1]
    is_safe = not later or any(name == _RECONCILE or name.endswith("-pipeline") for name in outermost)
    return None if is_safe else with_casts[-1] + 1


def _require_llvm_as_goal(run: Run) -> None:
    is_converted = any(each.name == "convert-spirv-to-llvm" for each in run.pipeline)
    if not is_converted and any(mark.name.startswith("spirv.") for mark in run.states[-1].forms):
        raise CannotRun("this pipeline leads to SPIR-V, and only the way to LLVM IR can be explained")


def _lost_functions(run: Run) -> list[Diagnostic]:
    end = run.states[-1]
    message = "the functions of this module never reach LLVM IR: mlir-translate skips a nested module"
    return [Diagnostic(end.marks[module].span, message) for module in skipped_modules(end.program)]


class _Mender:
    def __init__(self, machine: Machine, candidates: Candidates, faulty: Run) -> None:
        self._machine, self._candidates, self._faulty = machine, candidates, faulty
        self._attempts = [faulty]

    @property
    def best_attempt(self) -> Run:
        return min(self._attempts, key=badness_of)

    def mended(self) -> Run | None:
        """Raises `OutOfTime`."""
        machine, mended = self._machine, self._nearest(self._faulty)
        if mended and machine.outside and not machine.prefers_outside and not machine.works_outside(mended.pipeline):
            machine.prefers_outside = True
            nearly = _judged(machine, mended.pipeline)
            return self._nearest(nearly) if nearly.obstacles else nearly
        if mended and not machine.outside and (at := _unreconciled_at(mended)):
            return machine.run((*mended.pipeline[:at], Invocation(_RECONCILE), *mended.pipeline[at:]))
        return mended

    def _nearest(self, start: Run) -> Run | None:
        """A pipeline for GPUs is mended so that it launches a kernel, if that can be."""
        editor = Editor(self._machine, self._candidates)
        has_kernels = any(state.launches for state in self._faulty.states)
        for must_launch in [True] if has_kernels else [True, False] if self._candidates.expects_kernels else [False]:
            search = Search(self._machine, editor, self._faulty, start, must_launch=must_launch)
            if mended := search.mended(self._attempts):
                return mended
        return None


def explain(
    subject: Subject,
    invocations: Sequence[Invocation],
    seconds: float = SECONDS,
    on_pass: Callable[[], None] = lambda: None,
) -> Explanation:
    """Raises `PipelineError` and `CannotRun`. `seconds` limits the search for a mend."""
    pipeline = tuple(invocations)
    for each in pipeline:
        _require_known(each, subject)
    machine = Machine(subject.chunk.program, subject.source, subject.release, subject.outside)
    machine.on_pass = on_pass
    faulty = _judged(machine, pipeline)
    _require_llvm_as_goal(faulty)
    # Our passes are quicker to try, but where mlir-opt disagrees with them, it is right.
    if machine.outside and machine.works_outside(pipeline) == bool(machine.run(pipeline).obstacles):
        machine.prefers_outside = True
        faulty = _judged(machine, pipeline)
    if lost := _lost_functions(faulty):
        return Explanation(lost, ["no pipeline is looked for until these functions are in the outermost module"])
    if not faulty.obstacles:
        is_doubtful = not machine.outside and _unreconciled_at(faulty)
        doubts = [f"no mlir-opt has run it, and that may leave casts without {_RECONCILE}"] if is_doubtful else []
        return Explanation([], [*_idle_passes(faulty), *doubts, *machine.caveats])
    machine.deadline = time.monotonic() + seconds
    candidates, failure = Candidates(machine, pipeline, subject.chips), "no pipeline was found that works"
    mender, is_out_of_time = _Mender(machine, candidates, faulty), False
    try:
        mended = mender.mended()
    except OutOfTime:
        mended, is_out_of_time = None, True
        failure = f"no pipeline that works was found within {seconds:g} seconds"
    best = mended or mender.best_attempt
    changes = changes_between(pipeline, best.pipeline, subject.release)
    reasons = Reasons(machine, faulty, best, changes, is_out_of_time=is_out_of_time)
    notes = list(reasons.notes())
    if mended is None:
        if machine.untried:
            notes.append(f"these passes may help, but only an mlir-opt can run them: {', '.join(machine.untried)}")
        return Explanation(reasons.errors(), [*notes, failure])
    flags, chip = as_flags(mended.pipeline, subject.release), candidates.chip.processor
    notes += in_words(changes)
    if candidates.is_chip_assumed and any(chip in flag for flag in flags):
        notes.append(f"no chip is named, so {chip} is assumed; --target names another")
    if candidates.expects_kernels and not mended.states[-1].launches:
        notes += _idle_passes(mended)
    return Explanation(reasons.errors(), [*notes, *machine.caveats], flags)
