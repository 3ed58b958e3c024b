"""Previews of pipelines through the project's own compiler, or through an mlir-opt that is installed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.catalog.passes import versions_of
from mlir_lens.document import Document, programs
from mlir_lens.document.release_reports import release_to_write
from mlir_lens.ide.preview import views
from mlir_lens.ide.preview.chips import named_by_a_pipeline
from mlir_lens.ide.preview.listing import Lines, Listing
from mlir_lens.ide.preview.run_lines import RunLine
from mlir_lens.ide.preview.subjects import program_at
from mlir_lens.ide.preview.views import SOURCE, NoPreview, Preview, Request, Stage
from mlir_lens.passes.invocations import Invocation, as_flags
from mlir_lens.passes.pipeline import narrowed, why_lacking
from mlir_lens.process import Runner
from mlir_lens.project.compiler import Compiler, reading_flags
from mlir_lens.project.locations import linked_lines
from mlir_lens.project.opt_programs import installed_opt, run_outside, why_withheld
from mlir_lens.syntax.context import Context
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Severity
from mlir_lens.trust import Trust, in_force

COMPILED_VIEWS = ("pipeline", "run")
_COMPILING = ("gpu-module-to-binary", "gpu-lower-to-nvvm-pipeline", "gpu-lower-to-rocdl-pipeline")
"""Ours need no toolkit, and no trust."""


@dataclass
class _Job:
    compiler: Compiler
    is_the_projects: bool
    source: Listing
    line_starts: dict[int, int]
    """In the document, for each line of the source."""
    reading_flags: list[str]
    context: Context
    release: int | None
    invocations: list[Invocation]
    has_steps: bool
    _done: dict[tuple[Invocation, ...], Listing] = field(default_factory=dict)

    @property
    def _trust(self) -> Trust:
        return Trust(is_granted=True) if self.is_the_projects else in_force()

    def preview(self, result: Preview, runner: Runner) -> Preview:
        with result.noting_problems():
            self._fill(result, runner)
        return result

    def _has(self, invocation: Invocation) -> bool:
        """A program that lists no passes is asked for whatever a pipeline names."""
        listed = self.compiler.passes()
        return invocation.name in listed or (not listed and invocation.nesting is not None)

    def _is_ours(self, invocation: Invocation) -> bool:
        is_better_here = invocation.name in _COMPILING and not self.is_the_projects
        return (is_better_here or not self._has(invocation)) and not why_lacking(invocation, self.context)

    def _obstacle(self, invocation: Invocation) -> str | None:
        if self._is_ours(invocation):
            return None
        if self._has(invocation):
            return why_withheld(invocation, self.source.text, self._trust)
        return f"neither {self.compiler.name} nor mlir-lens has the pass '{invocation.name}'"

    def _is_no_pass(self, invocation: Invocation) -> bool:
        """A project's compiler has flags of its own."""
        is_known = self._has(invocation) or self._is_ours(invocation) or versions_of(invocation.name, None)
        return self.is_the_projects and bool(self.compiler.passes()) and invocation.nesting is None and not is_known

    def _fill(self, result: Preview, runner: Runner) -> None:
        name = self.compiler.name
        if others := ", ".join(f"--{each.name}" for each in self.invocations if self._is_no_pass(each)):
            result.notes.append(f"Left out, since {name} lists no such pass: {others}.")
        passes = [each for each in self.invocations if not self._is_no_pass(each)]
        if not passes:
            raise NoPreview(f"{name} has none of these passes: {others}" if others else "the pipeline has no passes")
        passes = list(views.up_to_an_obstacle(result, passes, self._obstacle))
        ours = [each.name for each in passes if self._is_ours(each)]
        result.title = f"After {', '.join(each.name for each in passes)}" + f", by {name}" * (len(ours) < len(passes))
        result.notes += [f"mlir-lens itself ran {', '.join(ours)}."] * bool(ours)
        result.chips = named_by_a_pipeline(RunLine(tuple(as_flags(passes))).chip_names)
        result.why_not_applied = f"{name} prints the program afresh, which would lose your names and comments"
        if self.has_steps:
            result.stages.append(Stage(SOURCE, self._outside(self.source, (), runner).text))
            for count, each in enumerate(passes, 1):
                result.stages.append(Stage(each.name, self._listing(passes[:count], runner).text))
        result.listing = self._listing(passes, runner)

    def _listing(self, passes: Sequence[Invocation], runner: Runner) -> Listing:
        """The program takes single passes or one whole pipeline, so a line that has both needs several runs."""
        listing = self.source
        so_far: tuple[Invocation, ...] = ()
        for (is_ours, _), group in groupby(
            passes, lambda each: (self._is_ours(each), each.nesting and each.nesting[0])
        ):
            so_far += (part := tuple(group))
            if so_far not in self._done:
                self._done[so_far] = self._inside(listing, part) if is_ours else self._outside(listing, part, runner)
            listing = self._done[so_far]
        return listing

    def _outside(self, given: Listing, passes: Sequence[Invocation], runner: Runner) -> Listing:
        more = [*self.reading_flags, "--mlir-print-debuginfo"]
        output, found = run_outside(self.compiler, given.text, passes, self._trust, runner, more, self.release)
        if output is None:
            error = next(each for each in found if each.severity is Severity.ERROR)
            raise NoPreview(error.message, self._in_the_document(given, error.span.start) if error.span.end else None)
        lines = linked_lines(output)
        return Listing("".join(f"{line}\n" for line, _ in lines), [_origin(given, row) for _, row in lines])

    def _inside(self, given: Listing, passes: Sequence[Invocation]) -> Listing:
        result, document = Preview(), Document(given.text, self.context)
        try:
            views.run_ours(result, document, programs.under_one_release(document.chunks[0]), passes, has_steps=False)
        except NoPreview as problem:
            offset = None if problem.offset is None else self._in_the_document(given, problem.offset)
            raise NoPreview(str(problem), offset) from None
        assert result.listing
        return Listing(result.listing.text, [lines and _origin(given, lines.first) for lines in result.listing.origins])

    def _in_the_document(self, given: Listing, offset: int) -> int | None:
        row, column = Buffer(given.text).position(offset)
        place = _origin(given, row)
        return self.line_starts[place.first] + column * (given is self.source) if place else None


def _origin(given: Listing, row: int | None) -> Lines | None:
    return given.origins[row] if row is not None and row < len(given.origins) else None


def compiled_preview(
    document: Document, request: Request, compiler: Compiler, chips: ChipChoice, *, is_the_projects: bool = True
) -> Callable[[Runner], Preview]:
    """It takes what it needs from the document at once."""
    chunk, buffer, result = program_at(document, request.offset), document.buffer, Preview()
    with result.noting_problems():
        passes = views.passes_asked_for(result, document, request, chips)
        views.check_size(len(chunk.text), "opt")
    if result.problem:
        return lambda runner: result
    rows = range(buffer.line_of(chunk.start), buffer.line_of(chunk.start + len(chunk.text)) + 1)
    source = Listing(chunk.text, [Lines(row, row) for row in rows])
    line_starts = {row: max(buffer.line_start(row), chunk.start) for row in rows}
    flags, context = reading_flags(document.text), document.context
    release = context.number if context.is_named else None
    job = _Job(
        compiler,
        is_the_projects,
        source,
        line_starts,
        flags,
        context,
        release,
        narrowed(passes, context),
        request.has_steps,
    )
    return partial(job.preview, result)


def pipeline_preview(document: Document, request: Request, compiler: Compiler | None, chips: ChipChoice) -> Preview:
    """By the project's compiler if there is one, and else by an installed mlir-opt if we lack one of the passes."""
    if compiler:
        return compiled_preview(document, request, compiler, chips)(Runner())
    lacking = None
    with Preview().noting_problems():
        asked = views.passes_asked_for(Preview(), document, request, chips)
        lacking = next((each for each in asked if why_lacking(each, document.context)), None)
    if lacking and (found := installed_opt(in_force(), release_to_write(program_at(document, request.offset)))):
        if lacking.name in found.passes():
            return compiled_preview(document, request, found, chips, is_the_projects=False)(Runner())
        return views.preview(document, replace(request, installed_opt=found.name), chips)
    return views.preview(document, request, chips)
