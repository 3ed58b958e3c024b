"""Finds the line of output that each directive is most likely meant for, whether or not it matches."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import neg

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Checker
from mlir_lens.checks.filecheck.patterns import mentions_in, pieces_in
from mlir_lens.lit_tests.likeness import Words, likeness
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.text.edits import Span

Statement = Sequence[Directive]
"""A directive, and the `SAME`s that continue its line."""

MATCH = 100
"""The score of a line that differs from a statement in nothing but its variables."""
_BEST_LIKENESS = 80
_LEAST_LIKENESS = 0.3
_NAMESAKE = 19
"""For a line whose result the source calls as the statement calls its first variable."""
_IN_ITS_PLACE = 1
"""Any op may stand where a `NEXT` had another."""
_LEAST_DRIFT, _COMPARISONS = 12, 10_000
"""A statement is compared with the lines near its own place: in a long function, with fewer of them."""


def words_of(statement: Statement) -> Words:
    return Words.of_pattern([piece for each in statement for piece in pieces_in(each.pattern, each.is_literal)])


class Alignment:
    def __init__(self, statements: Sequence[Statement], lines: range, checker: Checker, speller: Speller) -> None:
        self._lines, self._checker, self._output = lines, checker, (output := speller.output)
        self._names = [speller.stem_of_result(line) for line in lines]
        self._words = [Words.of([output.lines[line]]) for line in lines]
        self._end_of_function = next(
            (each.lines.stop for each in output.sections if each.lines[0] < lines.start < each.lines.stop), lines.stop
        )
        """Of the one that the lines start in. A likeness beyond it counts for half."""
        drift, gain = max(_LEAST_DRIFT, _COMPARISONS // (len(statements) or 1)), len(lines) - len(statements)
        before, after = drift + max(-gain, 0), drift + max(gain, 0)
        self._scores = [
            self.scores_of(each, lines[max(at - before, 0) : at + after]) if each[0].is_ordered else {}
            for at, each in enumerate(statements)
        ]
        self._best = [[0] * (len(lines) + 1)]
        """For the statements and the lines from these on, the greatest sum of scores."""
        for scores in reversed(self._scores):
            later, row = self._best[-1], self._best[-1][:]
            for line, score in scores.items():
                row[line - lines.start] = max(row[line - lines.start], score + later[line - lines.start + 1])
            if scores:
                first, last = min(scores) - lines.start, max(scores) - lines.start
                for at in range(last, first, -1):
                    row[at - 1] = max(row[at - 1], row[at])
                start = bisect_left(row, -row[first], hi=first, key=neg)  # the sums before it never rise
                row[start:first] = [row[first]] * (first - start)
            self._best.append(row)
        self._best.reverse()

    def _loosely_matching(self, directive: Directive, lines: range) -> set[int]:
        if directive.kind is Kind.EMPTY:
            return {line for line in lines if not self._output.lines[line]}
        pieces = [
            piece._replace(regex=".*", uses="", defines="", is_numeric=False)
            if piece.uses or piece.is_numeric
            else piece
            for piece in pieces_in(directive.pattern, directive.is_literal)
        ]
        found, start, end = set(), self._output.span_of(lines.start).start, self._output.span_of(lines[-1]).end
        while start <= end and (match := self._checker.haystack.find(pieces, Span(start, end), {})):
            found.add(line := self._output.line_of(match.span.start))
            start = self._output.span_of(line).end + 1
        return found

    def scores_of(self, statement: Statement, lines: range) -> dict[int, int]:
        if not lines:
            return {}
        wanted, scores = words_of(statement), {}
        name = next((each.name for each in mentions_in(statement[0]) if each.is_definition), None)
        for line in lines if wanted.total else ():
            words = self._words[line - self._lines.start]
            if (alike := likeness(wanted, words)) >= _LEAST_LIKENESS:
                scores[line] = int(alike * _BEST_LIKENESS)
            elif statement[0].kind is Kind.NEXT and words.total:
                scores[line] = _IN_ITS_PLACE
            if name == self._names[line - self._lines.start]:
                scores[line] = scores.get(line, 0) + _NAMESAKE
            if line in scores and line >= self._end_of_function:
                scores[line] = (scores[line] + 1) // 2
        exact = set.intersection(*(self._loosely_matching(each, lines) for each in statement))
        return scores | dict.fromkeys(exact, MATCH)

    def best(self, statement: int, line: int) -> int:
        return self._best[statement][min(max(line - self._lines.start, 0), len(self._lines))]

    def line_for(self, statement: int, first: int) -> int | None:
        """Among those from `first` on. None where the later statements need all that it could have."""
        wanted = self.best(statement, first)
        scores = self._scores[statement]
        fitting = [
            line
            for line, score in scores.items()
            if line >= first and score + self.best(statement + 1, line + 1) == wanted
        ]
        # Where an op has become several, the last of them gives its result.
        return min((line for line in fitting if scores[line] == MATCH), default=max(fitting, default=None))

    def next_line(self, statement: int, first: int) -> int:
        """That of the first statement from this one on that has a line, or else the end."""
        lines = (self.line_for(each, first) for each in range(statement, len(self._scores)))
        return next((line for line in lines if line is not None), self._lines.stop)
