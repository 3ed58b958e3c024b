"""Previews of pipelines through the project's own compiler."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlir_lens.document import Document
from mlir_lens.ide.preview.listing import Lines, Listing
from mlir_lens.ide.preview.run_lines import RunLine, flags_among
from mlir_lens.ide.preview.views import (
    SOURCE,
    NoPreview,
    Preview,
    Request,
    Stage,
    anchored,
    check_size,
    chosen_run_line,
    words_of,
)
from mlir_lens.process import Runner
from mlir_lens.project.compiler import Compiler, CompilerError, reading_flags
from mlir_lens.project.locations import linked_lines
from mlir_lens.text.diagnostics import Severity

COMPILED_VIEWS = ("pipeline", "run")
_NAMES = re.compile(r"[\w-]*(?:\s*,\s*[\w-]+)*")


class _Job(NamedTuple):
    compiler: Compiler
    text: str
    start: int
    first_line: int
    """Both place the text in its document."""
    reading_flags: list[str]
    flags: Sequence[str]
    has_steps: bool

    def preview(self, runner: Runner) -> Preview:
        result = Preview()
        try:
            self._fill(result, runner)
        except NoPreview as problem:
            result.problem = problem
        except CompilerError as error:
            result.problem = NoPreview(str(error))
        return result

    def _fill(self, result: Preview, runner: Runner) -> None:
        arguments, result.missing_passes = self.compiler.pass_flags(self.flags)
        if not arguments:
            lacking = f"{self.compiler.name} has none of these passes: {', '.join(result.missing_passes)}"
            raise NoPreview(lacking if result.missing_passes else "the pipeline has no passes")
        names = [", ".join(RunLine((argument.removeprefix("--"),)).passes) for argument in arguments]
        result.title = f"After {', '.join(names)}, by {self.compiler.name}"
        for count, name in enumerate([SOURCE, *names[:-1]] if self.has_steps else ()):
            result.stages.append(Stage(name, self._listing(arguments[:count], runner).text))
        result.listing = self._listing(arguments, runner)
        if self.has_steps:
            result.stages.append(Stage(names[-1], result.listing.text))

    def _listing(self, arguments: Sequence[str], runner: Runner) -> Listing:
        output, found = self.compiler.run(
            self.text, [*self.reading_flags, *arguments, "--mlir-print-debuginfo"], runner
        )
        if output is None:
            error = next(each for each in found if each.severity is Severity.ERROR)
            raise NoPreview(error.message, self.start + error.span.start if error.span.end else None)
        lines, last = linked_lines(output), self.text.count("\n")
        rows = (None if row is None or row > last else self.first_line + row for _, row in lines)
        return Listing(
            "".join(f"{line}\n" for line, _ in lines), [None if row is None else Lines(row, row) for row in rows]
        )


def _flags(document: Document, request: Request) -> Sequence[str]:
    if request.view == "run":
        return chosen_run_line(document, request).flags
    text = request.pipeline.strip()
    if text.startswith("-"):
        return list(flags_among(iter(words_of(text))))
    # As flags, the passes that work on functions are nested for us.
    return re.findall(r"[\w-]+", text) if _NAMES.fullmatch(text) else [f"pass-pipeline={anchored(text)}"]


def compiled_preview(document: Document, request: Request, compiler: Compiler) -> Callable[[Runner], Preview]:
    """It takes what it needs from the document at once, so any thread may call the result."""
    chunk = document.chunk_at(request.offset)
    try:
        flags = _flags(document, request)
        check_size(len(chunk.text), "opt")
    except NoPreview as problem:
        refusal = Preview(problem=problem)
        return lambda runner: refusal
    place = chunk.start, document.buffer.line_of(chunk.start)
    return _Job(compiler, chunk.text, *place, reading_flags(document.text), flags, request.has_steps).preview
