"""`mlir-lens explain`, for the pipeline of a RUN line or of the preview."""

import shlex
from dataclasses import replace
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.explaining.explanation import Explanation, HasErrors, explain, subject_of
from mlir_lens.explaining.machine import CannotRun
from mlir_lens.ide import run_line_edits
from mlir_lens.ide.preview.run_lines import run_lines
from mlir_lens.ide.preview.subjects import program_at
from mlir_lens.ide.preview.views import NoPreview, Preview, Request, chosen_run_line, passes_asked_for
from mlir_lens.passes.invocations import PipelineError
from mlir_lens.passes.origins import reading_from
from mlir_lens.project.compiler import Compiler
from mlir_lens.text.diagnostics import Diagnostic, Fix, Note, Severity
from mlir_lens.text.edits import Span
from mlir_lens.trust import in_force

CODE = "explain"
_MOST_NOTES = 20


class Explained(NamedTuple):
    status: str
    """`works`, `mended`, `stuck` or `unknown`."""
    message: str
    diagnostics: tuple[Diagnostic, ...] = ()
    """Warnings, since the text itself is valid."""
    flags: list[str] | None = None


def _on_run_lines(
    document: Document, request: Request, chips: ChipChoice, flags: list[str] | None
) -> tuple[list[Span], tuple[Fix, ...]]:
    """Where the pipeline is written, and what puts the mended one there."""
    text, result = document.text, Preview()
    if request.view == "run":
        filled = chosen_run_line(result, document, request, chips)
        assert result.run_line
        line = run_lines(text)[result.run_line.number]
        places = run_line_edits.written_passes(text, line.flags)
        spans = [each.spans[0] for each in places]
        unfilled = dict(zip(filled.flags, line.flags, strict=True))
        if places and flags and (restored := run_line_edits.with_substitutions(flags, unfilled)):
            edits = [edit for each in places for edit in run_line_edits.with_passes(text, each, restored)]
            return spans, (Fix("Use the mended pipeline", tuple(edits)),)
    else:
        spans = []
    adding = (run_line_edits.new_run_line(text, flags),) if flags else ()
    return spans, (Fix("Add a RUN line with the mended pipeline", adding),) if adding else ()


def _summary(found: Explanation) -> str:
    count = len(found.errors)
    start = (
        f"{count} op{'s are' if count > 1 else ' is'} in the way of LLVM IR"
        if count
        else "The pipeline reaches LLVM IR"
    )
    return "; ".join([start, *found.notes])


def explained(document: Document, request: Request, chips: ChipChoice, compiler: Compiler | None) -> Explained:
    chunk = program_at(document, request.offset)
    try:
        passes = passes_asked_for(Preview(), document, request, chips)
        subject = subject_of(document, chunk, chips, compiler, in_force())
        with reading_from(document.name, document.buffer, chunk.start):
            found = explain(subject, passes)
    except HasErrors as faulty:
        line = document.buffer.line_of(chunk.start + faulty.errors[0].span.start) + 1
        return Explained("unknown", f"No pass can run while there is an error on line {line}: {faulty}")
    except (NoPreview, PipelineError, CannotRun) as reason:
        return Explained("unknown", f"The pipeline cannot be judged: {reason}")
    if not found.errors:
        return Explained("works", _summary(found))
    spans, fixes = _on_run_lines(document, request, chips, found.flags)
    warnings = [
        replace(each.shifted(chunk.start), severity=Severity.WARNING, code=CODE, fixes=fixes) for each in found.errors
    ]
    notes = tuple(Note(each.span, each.message) for each in warnings[:_MOST_NOTES])
    warnings += [Diagnostic(span, _summary(found), Severity.WARNING, CODE, notes, fixes) for span in spans]
    message = _summary(found) + (f". Try: {shlex.join(found.flags)}" if found.flags else "")
    return Explained("mended" if found.flags else "stuck", message, tuple(warnings), found.flags)
