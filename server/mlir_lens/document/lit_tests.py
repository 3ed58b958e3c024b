"""What a chunk with `expected-error` comments shows: only what would make the test fail."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.checks.coverage import is_dialect_covered, is_fully_checked
from mlir_lens.checks.expectations import Expectation, compare
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir import Operation
from mlir_lens.syntax.grammars.trail import AliasRead, Foreign
from mlir_lens.syntax.tree.items import Item, MetadataItem, OpItem
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity

UNMET = "unmet-expectation"

_DIALECT = re.compile(r"(?:[#!]|[{,]\s*)([a-z_]\w*)[.<]")
_LONGEST_HEADER = 2_000
_MOST_STOPS = 20
_FOUND_AT_THE_END = (
    "use of undeclared SSA value",
    "reference to an undefined block",
    "operation location alias",
    "expected '}' to close",
)
_ABOUT_THE_KERNEL = re.compile(
    r"kernel (?:container|module|function|operands)|referenced kernel|function argument|is undefined"
)
_WORDED_OTHERWISE = ("expected operation name in quotes", "is already in use")
"""mlir-opt's parser stops with these where ours reads on, to an unclosed region or an undefined name."""


class Problem(NamedTuple):
    """In the document's coordinates."""

    diagnostic: Diagnostic
    verified: Operation | None
    """The op whose rules gave it. A syntax error has none."""


def _isolated_op(op: Operation) -> Operation | None:
    return op if op.has_trait("IsIsolatedFromAbove") else op.enclosing("IsIsolatedFromAbove")


def _is_unreadable(chunk: Chunk, item: OpItem) -> bool:
    return item.op.is_opaque and item.form.kind.is_registered and item not in chunk.source.broken


def _checked_by_module(problem: Problem) -> Operation | None:
    """The module that checks such an op for mlir-opt, before any op inside that module is verified."""
    error, op = problem
    if op and op.name == "gpu.launch_func" and _ABOUT_THE_KERNEL.search(error.message):
        return op.enclosing("builtin.module")
    return op.enclosing("gpu.module") if op and "is not supported on sm_" in error.message else None


def _is_reached(problem: Problem, stop: Problem) -> bool:
    """Whether mlir-opt reports an error, in a program where it also finds `stop`."""
    error, op = problem
    is_earlier = error.span.start < stop.diagnostic.span.start
    if stop.verified is None:
        return op is None and is_earlier and not error.message.startswith(_FOUND_AT_THE_END)
    if op is None:
        return True
    if (checker := _checked_by_module(stop)) and checker in op.ancestors():
        return False
    # Symbol uses are verified last, and the ops around a faulty one are not finished.
    if op.has_trait("SymbolUserOpInterface") or op in stop.verified.ancestors() or stop.verified in op.ancestors():
        return False
    own, other = _isolated_op(op), _isolated_op(stop.verified)
    if own is other:
        return is_earlier and "dominate" not in error.message
    return all(other is not outer for outer in op.ancestors())  # functions are verified side by side


def passes_with_unexpected_errors(run_lines: RunLines) -> bool:
    verifying = [each.expanded for each in run_lines.commands if "-verify-diagnostics" in each.expanded]
    return bool(verifying) and all("only-expected" in command for command in verifying)


class LitChunk:
    def __init__(self, chunk: Chunk, buffer: Buffer, expectations: list[Expectation]) -> None:
        self._chunk, self._buffer, self._expectations = chunk, buffer, expectations

    def _item_on(self, line: int) -> Item | None:
        if not 0 <= line < self._buffer.line_count:
            return None
        text = self._buffer.line_text(line)
        offset = self._buffer.line_start(line) + len(text) - len(text.lstrip()) + 1 - self._chunk.start
        is_code = (
            text.strip() and not text.lstrip().startswith("//") and 0 <= offset <= self._chunk.source.pieces.length
        )
        return self._chunk.source.root.item_at(offset) if is_code else None

    def _is_checked(self, item: Item | None) -> bool:
        """With the ops around it, whose rules may blame it, and the dialects that each of them names."""
        chunk = self._chunk
        before = item and item.body.before(item)
        if isinstance(item, MetadataItem) or (isinstance(before, OpItem) and _is_unreadable(chunk, before)):
            return False  # a parser that runs past the end of its op blames the next one
        while item:
            end = min(item.bodies[0].start if item.bodies else item.span.end, item.start + _LONGEST_HEADER)
            aliases = (chunk.source.alias_named(each.name) for each in item.traces if isinstance(each, AliasRead))
            texts = [chunk.slice(item.start, end), *(str(alias.value) for alias in aliases if alias)]
            dialects = _DIALECT.findall(" ".join(texts))
            if (
                any(isinstance(trace, Foreign) for trace in item.traces)
                or not all(is_dialect_covered(chunk.context, name) for name in dialects)
                or (isinstance(item, OpItem) and not self._is_op_checked(item))
            ):
                return False
            item = item.body.owner
        return True

    def _is_op_checked(self, item: OpItem) -> bool:
        """One that we cannot read is checked if we say why."""
        if item in self._chunk.source.broken and not item.form.kind.is_registered:
            return True
        return is_fully_checked(item.op) and not _is_unreadable(self._chunk, item)

    def _trusted(self, expectation: Expectation, item: Item) -> Problem:
        place = Diagnostic(item.span.shifted(self._chunk.start), expectation.text)
        return Problem(place, item.op if isinstance(item, OpItem) and not item.op.is_opaque else None)

    def shown(self, problems: list[Problem], *, reports_unmet: bool) -> Iterator[Diagnostic]:
        outcome = compare(self._buffer, (problem.diagnostic for problem in problems), self._expectations)
        unexpected = set(map(id, outcome.unexpected))
        errors = [problem for problem in problems if problem.diagnostic.severity is Severity.ERROR]
        stops = [problem for problem in errors if id(problem.diagnostic) not in unexpected]
        is_unread, unmet = any(stop.verified is None for stop in stops), []
        errors_by_line = {self._buffer.line_of(each.diagnostic.span.start): each for each in reversed(errors)}
        has_late_errors = any(each.diagnostic.message.startswith(_FOUND_AT_THE_END) for each in errors)
        for expectation in outcome.unmet:
            if expectation.line is None:
                continue
            item, differing = self._item_on(expectation.line), errors_by_line.get(expectation.line)
            if item and has_late_errors and any(words in expectation.text for words in _WORDED_OTHERWISE):
                stops.append(self._trusted(expectation, item)._replace(verified=None))
            elif self._is_checked(item):
                stops += [differing] if differing and expectation.kind == "error" else []
                unmet.append(expectation)
            elif item and expectation.kind == "error":  # taken on trust, it stops mlir-opt like one that we find
                stops.append(self._trusted(expectation, item))
                unexpected.discard(id(differing and differing.diagnostic))
        for expectation in unmet if reports_unmet else ():
            # We give fewer notes than mlir-opt, and one error where its parser gives several.
            if not is_unread and not (expectation.kind == "note" and stops):
                yield Diagnostic(expectation.span, expectation.complaint, Severity.WARNING, UNMET)
        for problem in problems:
            others = (stop for stop in stops[:_MOST_STOPS] if stop is not problem)
            if id(problem.diagnostic) in unexpected and (
                problem.diagnostic.severity is not Severity.ERROR or all(_is_reached(problem, stop) for stop in others)
            ):
                yield problem.diagnostic
