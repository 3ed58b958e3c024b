"""Finds the line of output that each directive is most likely meant for, whether or not it matches."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from operator import neg

from mlir_lens.lit_tests.writing.scoring import MATCH, Scorer, Statement

_LEAST_DRIFT, _COMPARISONS = 12, 10_000
"""A statement is compared with the lines near its own place: in a long function, with fewer of them."""
_MOST_AT_ONCE = 50_000
"""Statements times spare lines."""
_AHEAD = 32


class Alignment:
    def __init__(self, statements: Sequence[Statement], first: int, lines: range, scorer: Scorer) -> None:
        """`first` is the number of the first statement."""
        self._first, self.lines = first, lines
        drift, gain = max(_LEAST_DRIFT, _COMPARISONS // (len(statements) or 1)), len(lines) - len(statements)
        before, after = drift + max(-gain, 0), drift + max(gain, 0)
        self._scores = [
            scorer.scores_of(each, lines[max(at - before, 0) : at + after]) if each[0].is_ordered else {}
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

    def best(self, statement: int, line: int) -> int:
        return self._best[statement - self._first][min(max(line - self.lines.start, 0), len(self.lines))]

    def line_for(self, statement: int, first: int) -> int | None:
        """Among those from `first` on. None where the later statements need all that it could have."""
        wanted = self.best(statement, first)
        scores = self._scores[statement - self._first]
        fitting = [
            line
            for line, score in scores.items()
            if line >= first and score + self.best(statement + 1, line + 1) == wanted
        ]
        # Where an op has become several, the last of them gives its result.
        return min((line for line in fitting if scores[line] == MATCH), default=max(fitting, default=None))

    def next_line(self, statement: int, first: int) -> int:
        """That of the first statement from this one on that has a line, or else the end."""
        lines = (self.line_for(each, first) for each in range(statement, self._first + len(self._scores)))
        return next((line for line in lines if line is not None), self.lines.stop)


class Aligner:
    """Where a long function has far more lines than statements, each could be for most of them.

    So only the next statements are aligned at a time, with the lines that they reach if they match in turn.
    """

    def __init__(self, statements: Sequence[Statement], scorer: Scorer) -> None:
        self._statements, self._scorer = statements, scorer
        self._is_in_parts = len(statements) * (len(scorer.lines) - len(statements)) > _MOST_AT_ONCE
        self._last = None if self._is_in_parts else Alignment(statements, 0, scorer.lines, scorer)
        self._renewed_at = 0

    @cached_property
    def _latest(self) -> list[int]:
        """For each statement, the last line from which it and all after it find their matches."""
        line, latest = self._scorer.lines.stop, []
        for head, *_ in reversed(self._statements):
            if head.is_ordered and (matches := self._scorer.all_loose_matches(head)):
                at = bisect_left(matches, line) - head.times
                line = matches[at] if at >= 0 else -1
            latest.append(line)
        return latest[::-1]

    def at(self, number: int, line: int) -> Alignment:
        """For the statements from this one on, and the lines from that one on."""
        if not self._last or (self._is_in_parts and (number >= self._renewed_at or line >= self._last.lines.stop)):
            return self.reaching_past(number, line, line)
        return self._last

    def reaching_past(self, number: int, first_line: int, line: int) -> Alignment:
        """One that still has lines for the next statements if this one should take that later line."""
        if self._last and not self._is_in_parts:
            return self._last
        ordered = (at for at in range(number, len(self._statements)) if self._statements[at][0].is_ordered)
        numbers = list(islice(ordered, _AHEAD + 1))
        if len(numbers) > _AHEAD and (end := self._reach(number, numbers[-1], line)) is not None:
            statements, self._renewed_at = self._statements[number : numbers[-1]], numbers[_AHEAD // 2]
        else:
            statements, end, self._is_in_parts = self._statements[number:], self._scorer.lines.stop, False
        self._last = Alignment(statements, number, range(first_line, end), self._scorer)
        return self._last

    def _reach(self, first: int, following: int, start: int) -> int | None:
        """A line after that of the last of these statements, which leaves the later ones their lines.

        None where there is no such line, or too few of them match to tell.
        """
        line, end, missed = start, start, 0
        for head, *_ in self._statements[first:following]:
            line, matches = end if head.is_ordered else line, self._scorer.all_loose_matches(head)
            if (at := bisect_left(matches, line) + head.times - 1) < len(matches):
                end = max(end, matches[at] + 1)
                line = end if head.is_ordered else line
            elif matches:
                return None
            missed += not matches
        if end > self._latest[following] or missed > _AHEAD // 4:
            return None
        if missed:  # any spare line may be the most like it
            return self._latest[following]
        return min(end + _LEAST_DRIFT, self._latest[following])
