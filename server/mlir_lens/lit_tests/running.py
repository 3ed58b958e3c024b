"""Runs the RUN lines of a test, and gives its verdict."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from mlir_lens.checks.run_lines import Command
from mlir_lens.document import Document
from mlir_lens.document.lit_tests import UNMET
from mlir_lens.lit_tests import failures
from mlir_lens.lit_tests.opts import Setup, Source
from mlir_lens.lit_tests.scripts import BadScript, Places, Skipped, conditions_of, pipelines_of
from mlir_lens.lit_tests.shell import Check, Shell, Stop
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

NO_RUN_LINE = "it has no RUN line"


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    EXPECTED_FAILURE = "failed as expected"


@dataclass
class LineResult:
    """Of one RUN line."""

    command: Command
    problems: list[Diagnostic] = field(default_factory=list)
    """Why it has failed."""
    skipped_for: str = ""
    checks: list[Check] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    stop: Stop | None = None
    is_empty: bool = False
    """Whether it is blank, as after an `%if` that does not hold."""

    @property
    def span(self) -> Span:
        first = self.command.directives[0]
        return Span(first.start - len("RUN:"), first.start + len(first.text.rstrip()))


@dataclass
class Verdict:
    status: Status
    problems: list[Diagnostic]
    """Why it has failed or was skipped."""
    sources: list[Source] = field(default_factory=list)
    log: str = ""
    runner: str = ""
    """What has run it, unless we have."""


@contextmanager
def shell_for(document: Document, setup: Setup) -> Iterator[Shell]:
    """`%s` is a copy where the text is not what is on the disk."""
    with tempfile.TemporaryDirectory(prefix="mlir-lens-", ignore_cleanup_errors=True) as name:
        path, content = setup.path and setup.path.absolute(), document.text.encode(errors="replace")
        folder, scratch, is_saved = path.parent if path else Path(name), Path(name, "Output"), False
        scratch.mkdir()
        with suppress(OSError):
            is_saved = bool(path and path.is_file() and path.read_bytes() == content)
        if not (path and is_saved):
            (path := Path(name, path.name if path else "test.mlir")).write_bytes(content)
        yield Shell(document, setup, Places(path, folder, scratch))


def _is_beyond_our_rules(stop: Stop, document: Document) -> bool:
    """Whether our own passes have failed only for an expected diagnostic that we never give."""
    if not stop.source or stop.source.compiler or not (errors := failures.logged_errors(stop, document.buffer)):
        return False
    if not all(" was not produced" in each.message for each in errors):
        return False
    return not any(each.code == UNMET for each in document.diagnostics(wants_fixes=False, waits_for_warnings=False))


def _run_line(shell: Shell, command: Command) -> LineResult:
    result = LineResult(command)
    try:
        if not (pipelines := pipelines_of(command, shell.places)):
            return LineResult(command, is_empty=True)
        result.stop = shell.run(pipelines)
    except Skipped as lack:
        result.skipped_for = str(lack)
    except BadScript as error:
        result.problems = [Diagnostic(result.span, str(error))]
    else:
        result.checks, result.sources = shell.checks, shell.sources
        if result.stop and _is_beyond_our_rules(result.stop, shell.document):
            result.skipped_for = (
                "no mlir-opt is in use, and mlir-lens does not give all the diagnostics that it expects"
            )
        elif result.stop:
            result.problems = failures.of_stop(result.stop, shell.document.buffer, result.span)
    return result


def run_lines_of(shell: Shell, is_wanted: Callable[[Command], bool] = lambda command: True) -> list[LineResult]:
    """Unlike lit it goes on after a line that fails or is skipped, but not with files that such a line was to write."""
    results: list[LineResult] = []
    lack = ""
    for command in shell.document.comments.run_lines.commands:
        uses_files = any(each in command.expanded for each in ("%t", "%T", "%/t"))
        if not is_wanted(command) or (lack and uses_files):
            result = LineResult(command, skipped_for=lack or "it was not asked for")
        else:
            result = _run_line(shell, command)
        if uses_files and not lack and (result.skipped_for or (result.problems and not result.checks)):
            lack = result.skipped_for or "it needs the files of a RUN line that has failed"
        results.append(result)
    return results


def _verdict(results: list[LineResult], expects_failure: Span | None) -> Verdict:
    sources = list(dict.fromkeys(source for each in results for source in each.sources))
    if problems := list(dict.fromkeys(problem for each in results for problem in each.problems)):
        return Verdict(Status.EXPECTED_FAILURE if expects_failure else Status.FAILED, problems, sources)
    if skipped := next((each for each in results if each.skipped_for), None):
        return Verdict(Status.SKIPPED, [Diagnostic(skipped.span, skipped.skipped_for)], sources)
    if expects_failure:
        return Verdict(Status.FAILED, [Diagnostic(expects_failure, "it passes, but is expected to fail")], sources)
    return Verdict(Status.PASSED, [], sources)


def run_test(document: Document, setup: Setup) -> Verdict:
    if not (lines := document.comments.run_lines).commands:
        return Verdict(Status.SKIPPED, [Diagnostic(Span(0, 0), NO_RUN_LINE)])
    try:
        unmet, expects_failure = conditions_of(document.text)
    except BadScript as error:
        return Verdict(Status.FAILED, [Diagnostic(Span(0, 0), str(error))])
    if unmet:
        return Verdict(Status.SKIPPED, [Diagnostic(*unmet)])
    with shell_for(document, setup) as shell:
        results = run_lines_of(shell)
    if all(each.is_empty for each in results):
        return Verdict(Status.SKIPPED, [Diagnostic(results[0].span, "its RUN lines have no command for this machine")])
    if lines.stray is not None and not any(each.problems for each in results):
        return Verdict(
            Status.SKIPPED, [Diagnostic(Span(lines.stray, lines.stray), "this RUN: does not start its line")]
        )
    return _verdict(results, expects_failure)
