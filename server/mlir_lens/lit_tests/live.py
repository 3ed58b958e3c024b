"""What an editor shows of a test while it is being typed, as plain data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mlir_lens.checks.filecheck.directives import Kind
from mlir_lens.checks.run_lines import CHECK_FAILED, RUN_FAILED, filechecks_of
from mlir_lens.document import Document
from mlir_lens.lit_tests.failures import named, nearest_line
from mlir_lens.lit_tests.opts import Setup
from mlir_lens.lit_tests.running import LineResult, run_lines_of, shell_for
from mlir_lens.lit_tests.scripts import BadScript, conditions_of
from mlir_lens.lit_tests.shell import Check
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span


class Matched(NamedTuple):
    """Where a directive matches in one run of FileCheck, or comes nearest to that."""

    directive: Span
    kind: Kind
    holds: bool
    lines: range
    """Of the output."""
    values: dict[str, str]


class Checked(NamedTuple):
    """One run of FileCheck."""

    run_line: int
    """From zero."""
    source: str
    output: list[str]
    matches: list[Matched]


class Results(NamedTuple):
    problems: list[Diagnostic]
    runs: list[Checked]
    summaries: list[tuple[Span, str]]
    """For each RUN line with FileCheck."""


def _matches(check: Check) -> Iterator[Matched]:
    text, line, counted = check.checker.haystack.text, 0, 0
    for directive, ((start, end), values) in sorted(check.checker.matches.items(), key=lambda each: each[1].span):
        line, counted = line + text.count("\n", counted, start), start
        if directive.start:
            yield Matched(
                directive.span, directive.kind, True, range(line, line + text.count("\n", start, end) + 1), values
            )
    for failure in check.checker.failures:
        if failure.directive and failure.directive.start and (near := nearest_line(check, failure)) is not None:
            yield Matched(failure.directive.span, failure.directive.kind, False, range(near, near + 1), failure.values)


def _summary(result: LineResult) -> str:
    if result.skipped_for:
        return f"Not checked: {result.skipped_for}"
    source = f", with {named(result.sources)}" * bool(result.sources)
    if not result.problems:
        return f"Passes{source}"
    count = len(result.problems) if result.stop and result.stop.check else 0
    return (f"Fails in {count} places" if count > 1 else "Fails") + source


def _problems(result: LineResult, *, may_fail: bool) -> Iterator[Diagnostic]:
    is_doubtful = may_fail or any(each.is_stand_in for each in result.sources)
    code = CHECK_FAILED if result.stop and result.stop.check else RUN_FAILED
    for each in result.problems:
        yield replace(each, severity=Severity.HINT if is_doubtful else Severity.WARNING, code=code)


def results_of(document: Document, setup: Setup) -> Results:
    try:
        unmet, expects_failure = conditions_of(document.text)
    except BadScript:
        unmet = expects_failure = None
    with shell_for(document, setup) as shell:
        lines = run_lines_of(shell, lambda command: any(filechecks_of(command)) or "%t" in command.expanded)
    lines = [each for each in lines if any(filechecks_of(each.command)) and not each.is_empty]
    runs = [
        Checked(
            document.buffer.line_of(each.span.start),
            named(check.sources),
            check.output.split("\n"),
            list(_matches(check)),
        )
        for each in lines
        for check in each.checks
        if check.is_on_the_test
    ]
    problems = [problem for each in lines for problem in _problems(each, may_fail=bool(unmet or expects_failure))]
    return Results(list(dict.fromkeys(problems)), runs, [(each.span, _summary(each)) for each in lines])
