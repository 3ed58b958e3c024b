"""The quick fix that makes a lit test expect an error."""

from collections.abc import Iterator

from mlir_lens.checks.expectations import expectations_in
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.document.reporting import MOST_ADVISED, TOO_MANY
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit


def _edits(buffer: Buffer, error: Diagnostic) -> list[Edit]:
    from mlir_lens.lit_tests.writing.annotations import annotation, upstreams_words  # only a test needs them
    from mlir_lens.lit_tests.writing.comments import with_distances_kept

    wanted = [("error", error.upstream_span or error.span, error.message), *(("note", *note) for note in error.notes)]
    new = [annotation(buffer, buffer.line_of(span.start), kind, upstreams_words(text)) for kind, span, text in wanted]
    return with_distances_kept(buffer, new)


def annotation_fixes(buffer: Buffer, diagnostics: list[Diagnostic]) -> Iterator[tuple[Diagnostic, Fix]]:
    errors = [each for each in diagnostics if each.severity is Severity.ERROR and each.code != TOO_MANY]
    expectations = expectations_in(buffer) if errors else []
    for error in errors[:MOST_ADVISED] if errors and (expectations or RunLines(buffer.text)) else ():
        yield error, Fix("Expect this error in the test", tuple(_edits(buffer, error)))
