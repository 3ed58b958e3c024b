"""Brings a test's expectations in line with its output. Each change is tried by running the test again."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from mlir_lens.checks.expectations import expectations_in
from mlir_lens.checks.filecheck.directives import Directive, directives_in
from mlir_lens.checks.filecheck.matching import Checker, fault_of, filecheck
from mlir_lens.checks.run_lines import RunLines, filechecks_of
from mlir_lens.document import Document
from mlir_lens.lit_tests.failures import logged_errors
from mlir_lens.lit_tests.opts import Setup, Source
from mlir_lens.lit_tests.running import LineResult, run_lines_of, shell_for
from mlir_lens.lit_tests.shell import Check, Shell
from mlir_lens.lit_tests.writing.annotations import annotation_edits, is_unexpected_error
from mlir_lens.lit_tests.writing.blocks import mended_blocks
from mlir_lens.lit_tests.writing.comments import with_distances_kept
from mlir_lens.lit_tests.writing.generating import Anchor, Plan, anchors_of, edits_for, plan_for
from mlir_lens.lit_tests.writing.naming import source_names
from mlir_lens.lit_tests.writing.outputs import Entity, Output
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit, Span, apply_edits

_MOST_ROUNDS = 6
"""One change can show the need for another: a label for its block, and an expected error for the CHECK lines."""
_WOULD_NOT_PASS = "new CHECK lines would not pass, for other directives, FileCheck's flags or an output that varies"
_COMMENT = re.compile(rf"({STRING_PATTERN})|//(?! -----| *RUN:).*")


@dataclass(frozen=True)
class Wish:
    scope: Span | None = None
    """The whole file where it is None."""
    symbol: str = ""
    """Of the one function that the scope holds."""
    generates: bool = False
    """For each function that has no directive. Otherwise that is done only for a run of FileCheck with none at all."""


@dataclass
class Update:
    text: str
    sources: list[Source] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)
    """Why more was not written."""
    left: list[str] = field(default_factory=list)
    """What still fails or is skipped, which a run of the test shows too."""
    removed: list[str] = field(default_factory=list)
    """The directives and expected diagnostics that are gone, which a reviewer should look at."""


def _code_of(text: str) -> list[str]:
    return _COMMENT.sub(r"\1", text).split()


def _is_ours_to_change(check: Check) -> bool:
    return check.is_on_the_test and not check.checker.options.fault


class _Round:
    def __init__(self, shell: Shell, wish: Wish) -> None:
        self._shell, self._wish, self._buffer = shell, wish, shell.document.buffer
        self._scope = wish.scope or Span(0, self._buffer.length)
        self.results = run_lines_of(shell)
        self._checks = [check for each in self.results for check in each.checks if _is_ours_to_change(check)]
        self._unknown = [
            each.prefixes for result in self.results if not result.checks for each in filechecks_of(result.command)
        ]
        """The prefixes of each run of FileCheck whose input we do not have."""
        self._names: dict[str, Callable[[], Mapping[Entity, str]]] = {}
        self.obstacles: list[str] = []

    @cached_property
    def _anchors(self) -> list[Anchor]:
        return anchors_of(self._shell.document)

    def _speller(self, check: Check) -> Speller:
        """Runs with the same output get the same names, so that they can share their lines."""
        output = Output(check)
        names = self._names.setdefault(check.output, cache(partial(source_names, self._shell, check, output)))
        prefixes = {prefix for each in self.results for run in filechecks_of(each.command) for prefix in run.prefixes}
        return Speller(output, names, str(self._shell.places.file), prefixes)

    def _directives(self, check: Check) -> list[Directive]:
        return list(directives_in(self._buffer.text, check.checker.options))

    def left(self) -> list[str]:
        problems = (each for result in self.results for each in result.problems)
        own = (each for each in problems if self._scope.touches(each.span.start) or not self._checks)
        return [
            *(
                f"line {self._buffer.line_of(each.span.start) + 1}: {each.message.partition(chr(10))[0]}"
                for each in own
            ),
            *(each.skipped_for for each in self.results if each.skipped_for),
        ]

    def _without_broken_chunks(self, reported: Sequence[Diagnostic]) -> list[Diagnostic]:
        """A chunk with CHECK lines that expects no error is meant to be valid. To expect one would end its checks."""
        document, text = self._shell.document, self._buffer.text

        def chunks_at(offsets: Iterable[int]) -> set[int]:
            return {document.chunk_at(each).start for each in offsets}

        checked = chunks_at(each.start for run in RunLines(text).filechecks for each in directives_in(text, run))
        failing = chunks_at(each.span.start for each in expectations_in(self._buffer) if each.kind == "error")
        broken = chunks_at(each.span.start for each in reported if is_unexpected_error(each)) & checked - failing
        if broken:
            self.obstacles.append("a chunk with CHECK lines has an error; mend it, or add expected-error by hand")
        return [each for each in reported if document.chunk_at(each.span.start).start not in broken]

    def annotations(self) -> list[Edit]:
        """For the first run that does not give the diagnostics which are expected."""
        for result in self.results:
            if (stop := result.stop) and stop.source and "verify-diagnostics" in result.command.expanded:
                reported = [each for each in logged_errors(stop, self._buffer) if self._scope.touches(each.span.start)]
                reported = self._without_broken_chunks(reported)
                if edits := list(annotation_edits(self._buffer, reported, is_ours=not stop.source.compiler)):
                    return edits
        return []

    def _breaks_another(self, check: Check, edits: Sequence[Edit], directives: Sequence[Directive]) -> bool:
        """Where another run shares a prefix, and needs those directives as they are."""
        lines = {self._buffer.line_of(edit.start) for edit in edits}
        prefixes = {each.prefix for each in directives if each.line in lines}
        if any(prefixes.intersection(own) for own in self._unknown):
            self.obstacles.append("a RUN line that cannot be run here has the same prefix")
            return True
        others = [
            each for each in self._checks if each is not check and prefixes.intersection(each.checker.options.prefixes)
        ]
        text = apply_edits(self._buffer.text, edits) if others else ""
        for other in others:
            if len(filecheck(text, other.checker.options, other.output).failures) > len(other.checker.failures):
                self.obstacles.append(
                    "RUN lines with the same prefix give different output; give each a prefix of its own"
                )
                return True
        return False

    def mendings(self) -> list[Edit]:
        """Runs that share a prefix take a round each."""
        edits: list[Edit] = []
        used: set[str] = set()
        for check in self._checks:
            options, directives = check.checker.options, self._directives(check)
            if (
                not (check.checker.failures and check.output)
                or any(map(fault_of, directives))
                or used & {*options.prefixes}
            ):
                continue
            checker, symbols = Checker(check.output, options), {each.symbol for each in self._anchors}
            for span, own in mended_blocks(directives, checker, self._speller(check), self._buffer, symbols):
                is_in_scope = own and span.start <= self._scope.end and self._scope.start <= span.end
                if is_in_scope and not self._breaks_another(check, own, directives):
                    edits += own
                    used.update(options.prefixes)
        return edits

    def _wants_new_lines(self, check: Check) -> bool:
        """Not while a directive in the scope fails, since it is not known what that is meant for."""
        directives, checker = self._directives(check), check.checker
        if not (failures := [each for each in checker.failures if each.directive]):
            return self._wish.generates or not directives
        own = (each for each in directives if self._scope.touches(each.start))
        return (
            self._wish.generates
            and all(each.searched for each in failures)
            and all(each in checker.matches for each in own)
        )

    def generated(self) -> list[Edit]:
        if not (wanted := [each for each in self._checks if self._wants_new_lines(each)]):
            return []
        runs: list[tuple[Sequence[str], Plan | None]] = [(prefixes, None) for prefixes in self._unknown]
        for check in self._checks:
            checker, plan = check.checker, None
            if check in wanted:
                has_stopped = checker.failures and not any(
                    each.searched for each in checker.failures
                )  # at a prefix with no directive
                for block in checker.blocks(self._directives(check)) if has_stopped else ():
                    checker.check(block)
                plan = plan_for(
                    check, self._speller(check), self._anchors, self._buffer, self._scope, self._wish.symbol
                )
            runs.append((checker.options.prefixes, plan))
        existing = (each for check in self._checks for each in self._directives(check))
        edits, conflicts = edits_for(runs, existing, self._buffer)
        if conflicts:
            self.obstacles.append(
                "RUN lines with the same prefix differ in output, or cannot all be run; give each its own prefix"
            )
        return edits


def _failure_count(results: Sequence[LineResult]) -> int:
    """A prefix with no directive is not counted, since it hides all other failures."""
    failures = [each for result in results for check in result.checks for each in check.checker.failures]
    return sum(bool(each.directive) for each in failures) + sum(
        bool(each.stop and not each.stop.check) for each in results
    )


def _removed(buffer: Buffer, edits: Sequence[Edit]) -> list[str]:
    """An expected diagnostic that has only moved is not among them."""
    added = "".join(each.text for each in edits)
    comments = (buffer.slice(each.start, each.end).strip().lstrip("/ \t") for each in edits if not each.text)
    return [each for each in comments if not (each.startswith("expected-") and each[each.find("{{") :] in added)]


def _moved(scope: Span | None, edits: Sequence[Edit]) -> Span | None:
    def growth(edits: Iterator[Edit]) -> int:
        return sum(len(each.text) - (each.end - each.start) for each in edits)

    if scope is None:
        return None
    start = scope.start + growth(each for each in edits if each.end < scope.start)
    return Span(start, scope.end + growth(each for each in edits if each.start <= scope.end))


def updated(document: Document, setup: Setup, wish: Wish) -> Update:
    """Only comments change. New directives that do not pass are not kept."""
    update, seen = Update(document.text), {document.text}
    before_generating: tuple[str, int] | None = None
    for rounds_left in range(_MOST_ROUNDS, -1, -1) if document.comments.run_lines.commands else ():
        with shell_for(document, setup) as shell:
            round = _Round(shell, wish)
            update.sources = list(dict.fromkeys(source for each in round.results for source in each.sources))
            edits = (round.annotations() or round.mendings()) if rounds_left else []
            if before_generating and not edits and _failure_count(round.results) > before_generating[1]:
                update.text = before_generating[0]
                round.obstacles.append(_WOULD_NOT_PASS)
            elif rounds_left and not (edits or before_generating) and (edits := round.generated()):
                before_generating = update.text, _failure_count(round.results)
        update.obstacles = list(dict.fromkeys([*update.obstacles, *round.obstacles]))
        update.left = [] if edits else round.left()
        text = apply_edits(update.text, edits := with_distances_kept(document.buffer, edits))
        if not edits or text in seen:
            break
        if _code_of(text) != _code_of(update.text):
            update.obstacles.append("the change would touch more than comments")
            break
        seen.add(text)
        update.removed += _removed(document.buffer, edits)
        update.text, document = text, document.with_text(text)
        wish = Wish(_moved(wish.scope, edits), wish.symbol, wish.generates)
    return update
