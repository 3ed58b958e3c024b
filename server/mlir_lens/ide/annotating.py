"""The quick fix that makes a lit test expect an error."""

import re
from collections.abc import Iterator

from mlir_lens.checks.expectations import Expectation, expectations_in
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.document.reporting import TOO_MANY
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit

_OWN_WORDS = re.compile(r"; |[\r\n]")
"""Our advice follows mlir-opt's message after a semicolon."""


def _edits(buffer: Buffer, error: Diagnostic, expectations: list[Expectation]) -> Iterator[Edit]:
    wanted = [("error", error.upstream_span or error.span, error.message), *(("note", *note) for note in error.notes)]
    lines = [buffer.line_of(span.start) for _, span, _ in wanted]
    for line, (kind, _, message) in zip(lines, wanted, strict=True):
        text, start = buffer.line_text(line), buffer.line_start(line)
        indent = text[: len(text) - len(text.lstrip(" \t"))]
        annotation = f"// expected-{kind} @below {{{{{_OWN_WORDS.split(message, maxsplit=1)[0]}}}}}"
        yield Edit(start, start, indent + annotation + buffer.newline)
    for expectation in expectations:  # one that counts lines across the new ones must count those too
        if expectation.distance and expectation.line is not None:
            own = buffer.line_of(expectation.span.start)
            gain = sum((line <= expectation.line) - (line <= own) for line in lines)
            if gain:
                yield Edit(*expectation.distance, f"{expectation.line - own + gain:+}")


def annotation_fixes(buffer: Buffer, diagnostics: list[Diagnostic]) -> Iterator[tuple[Diagnostic, Fix]]:
    errors = [each for each in diagnostics if each.severity is Severity.ERROR and each.code != TOO_MANY]
    expectations = expectations_in(buffer) if errors else []
    for error in errors if errors and (expectations or RunLines(buffer.text)) else ():
        yield error, Fix("Expect this error in the test", tuple(_edits(buffer, error, expectations)))
