"""Words the failures of a run as diagnostics on the test."""

from collections.abc import Iterator
from dataclasses import replace

from mlir_lens.checks.filecheck.directives import Kind
from mlir_lens.checks.filecheck.matching import IMPLICIT, Failure
from mlir_lens.checks.filecheck.patterns import pieces_in
from mlir_lens.lit_tests.likeness import Words, likeness
from mlir_lens.lit_tests.opts import Source
from mlir_lens.lit_tests.shell import Check, Stop
from mlir_lens.project.findings import diagnostics_in, telling_lines
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

_MOST_LINES_COMPARED = 2_000
_WIDEST = 300
_MOST_LOG_LINES = 10


def named(sources: list[Source]) -> str:
    return " and ".join(dict.fromkeys(map(str, sources)))


def nearest_line(check: Check, failure: Failure) -> int | None:
    """Of the output, from zero."""
    directive, text = failure.directive, check.checker.haystack.text
    if not (directive and failure.searched):
        return None
    start, end = failure.searched
    first = text.count("\n", 0, start)
    if directive.kind in (Kind.SAME, Kind.NEXT, Kind.EMPTY):
        return first + (directive.kind is not Kind.SAME)
    if failure.culprit:
        return text.count("\n", 0, failure.culprit.start)
    wanted = Words.of_pattern(pieces_in(directive.pattern, directive.is_literal))
    lines = text[start:end].split("\n", _MOST_LINES_COMPARED)[:_MOST_LINES_COMPARED]
    ranks = ((likeness(wanted, Words.of([line[: _WIDEST * 4]])), -at) for at, line in enumerate(lines) if line.strip())
    best, at = max(ranks, default=(0, 0))
    return first - at if best else min(first + bool(start), first + len(lines) - 1)


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[:_WIDEST]}..."


def of_check(check: Check, run_line: Span) -> Iterator[Diagnostic]:
    lines = check.output.replace("\r\n", "\n").split("\n")
    for failure in check.checker.failures:
        directive = failure.directive
        is_here = directive and check.is_on_the_test and directive.prefix != IMPLICIT
        parts = [str(failure) + (f", from {named(check.sources)}" if check.sources and failure.searched else "")]
        if directive and not check.is_on_the_test:
            parts[0] = f"{check.checker.options.check_file}:{directive.line + 1}: {parts[0]}"
        if (number := nearest_line(check, failure)) is not None and number < len(lines):
            parts.append(f"output line {number + 1}: {_cut(lines[number].strip())}")
        if failure.values:
            parts.append("with " + ", ".join(f'{name} = "{_cut(value)}"' for name, value in failure.values.items()))
        yield Diagnostic(directive.span if directive and is_here else run_line, "\n".join(parts))


def logged_errors(stop: Stop, buffer: Buffer) -> list[Diagnostic]:
    """Those that the program has placed in the test."""
    found = diagnostics_in(stop.log, buffer, stop.input_name) if stop.input_name else ()
    return [each for each in found if each.severity == "error" and each.span.end]


def of_stop(stop: Stop, buffer: Buffer, run_line: Span) -> list[Diagnostic]:
    if stop.check:
        return list(of_check(stop.check, run_line))
    who = str(stop.source or stop.program)
    if stop.reason.startswith("failed") and (errors := logged_errors(stop, buffer)):
        return [replace(each, message=f"{each.message}, from {who}", notes=()) for each in errors]
    lines = map(_cut, telling_lines(stop.log)[:_MOST_LOG_LINES])
    headline = stop.reason if stop.reason.startswith((who, "cannot")) else f"{who} {stop.reason}"
    return [Diagnostic(run_line, "\n".join([headline, *lines]))]
