"""What the editor and `check` show for a whole document."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice

from mlir_lens.checks import retired
from mlir_lens.document import dump_logs, problems, release_reports, retirement
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.hazard_reports import hazard_findings
from mlir_lens.document.lit_comments import LitComments
from mlir_lens.document.lit_tests import UNMET, LitChunk, Problem, passes_with_unexpected_errors
from mlir_lens.document.plugins.warnings import plugin_checking
from mlir_lens.document.problems import Finding
from mlir_lens.document.upgrading.outdated import outdated_item
from mlir_lens.ir.memoizing import memoized
from mlir_lens.releases import BY_PREFERENCE
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.item_parser import UNKNOWN_SYNTAX
from mlir_lens.syntax.tree.items import Item
from mlir_lens.text import encodings
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.verifier.verify import UNKNOWN_OP

MOST_DIAGNOSTICS = 1_000
MOST_ADVISED = 20
"""Errors of one file. The editor asks for the fixes of any other one when the cursor is on it."""
TOO_MANY = "too-many-problems"
_MENDABLE = {
    (None, Severity.ERROR),
    (UNKNOWN_OP, Severity.WARNING),
    (UNKNOWN_SYNTAX, Severity.HINT),
    (problems.FOREIGN_DIALECT, Severity.HINT),
}
_OF_A_RELEASE = (UNMET, *release_reports.CODES)
_LONGEST_TEST = 50_000
"""A longer chunk is not read under each release."""


@memoized(256)
def _read(context: Context, text: str) -> Chunk:
    return Chunk(text, context)


class _Report:
    """Words the findings of each chunk in the order of the text, until there are enough."""

    def __init__(
        self,
        chunks: Sequence[Chunk],
        buffer: Buffer,
        most: int,
        comments: LitComments,
        is_hidden: Callable[[Diagnostic], bool],
    ) -> None:
        self._buffer, self._most, self._is_hidden = buffer, most, is_hidden
        self.run_lines, self._expectations = comments.run_lines, comments.expectations
        self._allows_unregistered = self.run_lines.has_flag("allow-unregistered-dialect")
        self._is_log = any(map(dump_logs.is_dump, chunks))
        self._hinted = set(retired.UNCLAIMED_DIALECTS)
        self._hinted_ops: set[str] = set()
        self._ends: dict[object, int] = {}
        self._left_out: Counter[Severity] = Counter()
        self._found: list[Diagnostic] = []
        if self.run_lines and chunks:
            from mlir_lens.checks.run_line_passes import pass_warnings  # only a test needs it

            self._found += pass_warnings(self.run_lines, chunks[0].context)
            self._found += comments.idle_checks
        for chunk in chunks:
            self._add(chunk)

    def _add(self, chunk: Chunk) -> None:
        by_item: dict[Item | None, list[Finding]] = {}
        findings = [*problems.syntax_findings(chunk), *problems.verdict_findings(chunk), *hazard_findings(chunk)]
        has_any = findings or chunk.source.borrowed or not self._hinted.issuperset(chunk.source.foreign)
        end = self._end_of_ir(chunk) if self._is_log and has_any else chunk.source.pieces.length + 1
        if dump_logs.is_verified(chunk):
            findings = dump_logs.without_errors(chunk, findings, end, self._hinted_ops)
        else:
            findings += () if dump_logs.is_dump(chunk) else release_reports.findings(chunk, self._hinted_ops)
            by_item = {item: [] for item in retirement.silent_suspects(chunk)}
        for finding in findings:
            by_item.setdefault(finding.item, []).append(finding)
        low, high = (
            bisect_left(self._expectations, offset, key=lambda expectation: expectation.span.start)
            for offset in (chunk.start, chunk.start + chunk.source.pieces.length)
        )
        # An expected diagnostic is not shown, so it takes up no room.
        room = self._most + high - low if high > low else max(self._most - len(self._found), 0)
        worded = list(
            islice((each for each in self._worded(chunk, by_item, end) if not self._is_hidden(each.diagnostic)), room)
        )
        for unworded in by_item.values():
            self._left_out.update([finding.severity for finding in unworded] or [Severity.ERROR])
        if high > low:
            reports_unmet = not by_item and not self.run_lines.do_more_than_verify
            test = LitChunk(chunk, self._buffer, self._expectations[low:high])
            shown = list(test.shown(worded, reports_unmet=reports_unmet))
            own = [each for each in shown if each.severity is not Severity.ERROR and each.code not in _OF_A_RELEASE]
            self._found += own if own != shown and self._passes_under_some_release(chunk, low, high) else shown
        else:
            self._found += (problem.diagnostic for problem in worded)
        self._hint(chunk, end, {problem.diagnostic.span for problem in worded})

    def _end_of_ir(self, chunk: Chunk) -> int:
        """Equal dumps have one source."""
        if chunk.source not in self._ends:
            self._ends[chunk.source] = dump_logs.end_of_ir(chunk)
        return self._ends[chunk.source]

    def _passes_under_some_release(self, chunk: Chunk, low: int, high: int) -> bool:
        """Releases differ in what they reject, and in their words. `low` and `high` bound its expectations."""
        if chunk.context.is_named or chunk.source.pieces.length > _LONGEST_TEST:
            return False
        for release in BY_PREFERENCE:
            other = _read(chunk.context.under(release), chunk.text)
            other.start = chunk.start
            findings = (*problems.syntax_findings(other), *problems.verdict_findings(other))
            found = [Problem(each.word().shifted(chunk.start), each.verified) for each in findings]
            test = LitChunk(other, self._buffer, self._expectations[low:high])
            shown = test.shown(found, reports_unmet=not self.run_lines.do_more_than_verify)
            if not any(each.severity is Severity.ERROR or each.code in (UNMET, UNKNOWN_SYNTAX) for each in shown):
                return True
        return False

    def _worded(self, chunk: Chunk, by_item: dict[Item | None, list[Finding]], end: int) -> Iterator[Problem]:
        """It takes what it has dealt with out of `by_item`."""
        for finding in by_item.pop(None, ()):
            yield Problem(finding.word().shifted(chunk.start), finding.verified)
        for item in problems.in_text_order(chunk, set(filter(None, by_item))):
            if item.start >= end:
                by_item.clear()
                return
            worded = ((each.word(), each.verified) for each in by_item.pop(item, ()))
            # Several ops' verdicts can fall on one item, and the order in which they came depends on past edits.
            own = dict(sorted(worded, key=lambda pair: (pair[0].severity, pair[0].message) if pair[1] else ("", "")))
            if dump_logs.is_verified(chunk):
                yield from (Problem(diagnostic.shifted(chunk.start), op) for diagnostic, op in own.items())
                continue
            if dump_logs.is_dump(chunk):
                own = {
                    each: op
                    for each, op in own.items()
                    if not (op and dump_logs.needs_surroundings(chunk, op, each.message))
                }
            verified = next(iter(own.values()), None)
            for diagnostic in retirement.with_advice(
                chunk, item, list(own), allows_unregistered=self._allows_unregistered
            ):
                yield Problem(diagnostic.shifted(chunk.start), own.get(diagnostic, verified))

    def _hint(self, chunk: Chunk, end: int, taken: set[Span]) -> None:
        for dialect in chunk.source.foreign.keys() - self._hinted:
            use = problems.first_foreign_use(chunk, dialect)
            if use.span.start < end and use.span.shifted(chunk.start) not in taken:
                hint = problems.foreign_hint(use, plugin_checking(dialect, chunk.source))
                self._found.append(hint.shifted(chunk.start))
                self._hinted.add(dialect)

    def diagnostics(self) -> list[Diagnostic]:
        found = sorted(
            filterfalse(self._is_hidden, set(self._found)), key=lambda diagnostic: (diagnostic.span, diagnostic.message)
        )
        shown, left_out = found[: self._most], self._left_out + Counter(each.severity for each in found[self._most :])
        if left_out:
            severity = next(severity for severity in Severity if severity in left_out)
            place = Span(shown[-1].span.end, shown[-1].span.end) if shown else Span(0, 0)
            shown.append(Diagnostic(place, f"further problems are not shown: {left_out.total():,}", severity, TOO_MANY))
        return shown


def _with_upgrade(chunk: Chunk, diagnostic: Diagnostic, wants_fixes: bool) -> Diagnostic | None:
    may_be_old = diagnostic.severity is Severity.ERROR and chunk.context.is_named  # else every release rejects it
    is_open = may_be_old or diagnostic.code in (retired.CODE, UNKNOWN_SYNTAX)
    own = diagnostic.shifted(-chunk.start)
    blamed = chunk.source.root.item_at(own.span.start + 1) if is_open and not dump_logs.is_dump(chunk) else None
    if not (blamed and (item := outdated_item(chunk, blamed))):
        return None
    from mlir_lens.document.upgrading.advice import with_upgrade  # a file without old syntax never needs it

    advised = with_upgrade(chunk, own, item, blamed, wants_fixes=wants_fixes)
    return advised and advised.shifted(chunk.start)


def _with_advice(
    chunks: Sequence[Chunk], found: list[Diagnostic], within: Span | None, wants_fixes: bool
) -> Iterator[Diagnostic]:
    room = MOST_ADVISED
    for each in found:
        is_wanted = within is None or (each.span.start <= within.end and each.span.end >= within.start)
        is_a_choice = each.code == retired.CODE and len(each.fixes) > 1 and not each.fixes[0].is_certain
        is_mendable = is_a_choice or ((each.code, each.severity) in _MENDABLE and not each.fixes)
        chunk = chunks[max(bisect_right(chunks, each.span.start, key=lambda chunk: chunk.start) - 1, 0)]
        has_room = is_wanted and (room > 0 or chunk.hazards.is_thorough)
        if has_room and (upgraded := _with_upgrade(chunk, each, wants_fixes)):
            yield upgraded
            room -= 1
        elif room > 0 and is_wanted and is_mendable and not dump_logs.is_verified(chunk):
            from mlir_lens.document.advice import advised  # a file without errors never needs it

            yield advised(chunk, each.shifted(-chunk.start), wants_fixes=wants_fixes).shifted(chunk.start)
            room -= 1
        else:
            yield each


def with_leftovers(found: list[Diagnostic], left: Sequence[Diagnostic], buffer: Buffer) -> list[Diagnostic]:
    """Each is an error, unless one on its line gives the reason already. What says less there goes."""
    reasons = {buffer.line_of(each.span.start): each.message for each in left}
    told, kept = set(), []
    for each in found:
        line = buffer.line_of(each.span.start)
        if line in reasons and each.severity is Severity.ERROR and each.message.endswith(reasons[line]):
            told.add(line)
        if line not in reasons or each.severity is Severity.ERROR or each.code not in (retired.CODE, UNKNOWN_SYNTAX):
            kept.append(each)
    kept += (each for each in left if buffer.line_of(each.span.start) not in told)
    return sorted(kept, key=lambda each: each.span)


def _as_warning(diagnostic: Diagnostic) -> Diagnostic:
    return replace(diagnostic, severity=Severity.WARNING) if diagnostic.severity is Severity.ERROR else diagnostic


def diagnostics_of(
    chunks: Sequence[Chunk],
    buffer: Buffer,
    most: int = MOST_DIAGNOSTICS,
    *,
    comments: LitComments | None = None,
    is_hidden: Callable[[Diagnostic], bool] = lambda diagnostic: False,
    advises_within: Span | None = None,
    wants_fixes: bool = True,
) -> list[Diagnostic]:
    """In the order of the text. After `most` of them, one more gives the count of the rest."""
    if binary := encodings.binary_content(buffer):
        return [binary]
    report = _Report(chunks, buffer, most, comments or LitComments(buffer), is_hidden)
    found = report.diagnostics()
    undecoded = encodings.undecoded_byte(buffer, found)
    found = [undecoded] if undecoded else list(_with_advice(chunks, found, advises_within, wants_fixes))
    return list(map(_as_warning, found)) if passes_with_unexpected_errors(report.run_lines) else found
