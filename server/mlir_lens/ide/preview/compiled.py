"""Previews of pipelines through the project's own compiler."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.checks.run_lines import PIPELINE_FLAGS
from mlir_lens.document import Document
from mlir_lens.ide.preview import views
from mlir_lens.ide.preview.chips import named_by_a_pipeline
from mlir_lens.ide.preview.listing import Lines, Listing
from mlir_lens.ide.preview.run_lines import RunLine, flags_among
from mlir_lens.ide.preview.subjects import program_at
from mlir_lens.ide.preview.views import SOURCE, NoPreview, Preview, Request, Stage
from mlir_lens.process import Runner
from mlir_lens.project.compiler import Compiler, reading_flags
from mlir_lens.project.locations import linked_lines
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Severity

COMPILED_VIEWS = ("pipeline", "run")
_NAMES = re.compile(r"[\w-]*(?:\s*,\s*[\w-]+)*")


class _Job(NamedTuple):
    compiler: Compiler
    source: Listing
    line_starts: dict[int, int]
    """In the document, for each line of the source."""
    reading_flags: list[str]
    line: RunLine
    has_steps: bool

    def preview(self, result: Preview, runner: Runner) -> Preview:
        with result.noting_problems():
            self._fill(result, runner)
        return result

    def _fill(self, result: Preview, runner: Runner) -> None:
        name = self.compiler.name
        arguments, result.missing_passes = self.compiler.pass_flags(self.line.flags)
        line = RunLine(tuple(argument.removeprefix("--") for argument in arguments))
        if not line.passes:
            lacking = f"{name} has none of these passes: {', '.join(result.missing_passes)}"
            raise NoPreview(lacking if result.missing_passes else "the pipeline has no passes")
        result.title = f"After {', '.join(line.passes)}, by {name}"
        result.chips = named_by_a_pipeline(line.chip_names)
        result.why_not_applied = f"{name} prints the program afresh, which would lose your names and comments"
        if self.has_steps:
            result.stages.append(Stage(SOURCE, self._after(self.source, (), runner).text))
            for beginning in list(line.beginnings())[:-1]:
                result.stages.append(Stage(beginning.passes[-1], self._listing(beginning, runner).text))
        result.listing = self._listing(line, runner)
        if self.has_steps:
            result.stages.append(Stage(line.passes[-1], result.listing.text))

    def _listing(self, line: RunLine, runner: Runner) -> Listing:
        """The program takes single passes or one whole pipeline, so a line that has both needs several runs."""
        listing = self.source
        for _, flags in groupby(line.flags, key=lambda flag: flag.partition("=")[0] in PIPELINE_FLAGS and object()):
            listing = self._after(listing, list(flags), runner)
        return listing

    def _after(self, given: Listing, flags: Sequence[str], runner: Runner) -> Listing:
        def origin(row: int | None) -> Lines | None:
            return given.origins[row] if row is not None and row < len(given.origins) else None

        arguments = [*self.reading_flags, *(f"--{flag}" for flag in flags), "--mlir-print-debuginfo"]
        output, found = self.compiler.run(given.text, arguments, runner)
        if output is None:
            error = next(each for each in found if each.severity is Severity.ERROR)
            row, column = Buffer(given.text).position(error.span.start)
            place = origin(row) if error.span.end else None
            offset = self.line_starts[place.first] + column * (given is self.source) if place else None
            raise NoPreview(error.message, offset)
        lines = linked_lines(output)
        return Listing("".join(f"{line}\n" for line, _ in lines), [origin(row) for _, row in lines])


def _picked_flags(request: Request) -> Sequence[str]:
    text = request.pipeline.strip()
    if text.startswith("-"):
        return list(flags_among(iter(views.words_of(text))))
    # As flags, the passes that work on functions are nested for us.
    return re.findall(r"[\w-]+", text) if _NAMES.fullmatch(text) else [f"pass-pipeline={views.anchored(text)}"]


def compiled_preview(
    document: Document, request: Request, compiler: Compiler, chips: ChipChoice
) -> Callable[[Runner], Preview]:
    """It takes what it needs from the document at once, so any thread may call the result."""
    chunk, buffer, result = program_at(document, request.offset), document.buffer, Preview()
    with result.noting_problems():
        if request.view == "run":
            line = views.chosen_run_line(result, document, request, chips)
        else:
            line = RunLine(tuple(_picked_flags(request)))
        views.check_size(len(chunk.text), "opt")
    if result.problem:
        return lambda runner: result
    rows = range(buffer.line_of(chunk.start), buffer.line_of(chunk.start + len(chunk.text)) + 1)
    source = Listing(chunk.text, [Lines(row, row) for row in rows])
    line_starts = {row: max(buffer.line_start(row), chunk.start) for row in rows}
    return partial(
        _Job(compiler, source, line_starts, reading_flags(document.text), line, request.has_steps).preview, result
    )
