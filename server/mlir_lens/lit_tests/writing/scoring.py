"""How well a statement fits each line of output."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Checker
from mlir_lens.checks.filecheck.patterns import Piece, mentions_in, pieces_in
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


def words_of(statement: Statement) -> Words:
    return Words.of_pattern([piece for each in statement for piece in pieces_in(each.pattern, each.is_literal)])


def _loosened(directive: Directive) -> tuple[list[Piece], Hashable]:
    """Its pieces with any text for its variables, and a key that is equal where those are."""
    pieces = [
        piece._replace(regex=".*", uses="", defines="", is_numeric=False) if piece.uses or piece.is_numeric else piece
        for piece in pieces_in(directive.pattern, directive.is_literal)
    ]
    return pieces, tuple((each.regex, each.is_text and each.written) for each in pieces)


class Scorer:
    """Compares statements with the lines of one block. Many are alike in a long function, so it remembers."""

    def __init__(self, lines: range, checker: Checker, speller: Speller) -> None:
        self.lines, self._checker, self._output = lines, checker, (output := speller.output)
        self._names = {line: speller.stem_of_result(line) for line in lines}
        self._words = {line: Words.of([output.lines[line]]) for line in lines}
        self._end_of_function = next(
            (each.lines.stop for each in output.sections if each.lines[0] < lines.start < each.lines.stop), lines.stop
        )
        """Of the one that the lines start in. A likeness beyond it counts for half."""
        firsts: dict[Hashable, int] = {}
        self._first_alike = {
            line: firsts.setdefault(tuple(words.weights.items()), line) for line, words in self._words.items()
        }
        self._likenesses: dict[Hashable, dict[int, float]] = defaultdict(dict)
        self._next_matches: dict[Hashable, dict[int, int]] = defaultdict(dict)
        self._all_matches: dict[Hashable, list[int]] = {}

    def all_loose_matches(self, directive: Directive) -> list[int]:
        if (key := _loosened(directive)[1]) not in self._all_matches:
            self._all_matches[key] = list(self._loosely_matching(directive, self.lines))
        return self._all_matches[key]

    def _loosely_matching(self, directive: Directive, lines: range) -> Iterator[int]:
        if directive.kind is Kind.EMPTY:
            yield from (line for line in lines if not self._output.lines[line])
            return
        pieces, key = _loosened(directive)
        known = self._next_matches[key]
        output, line = self._output, lines.start
        while line < lines.stop:
            if line not in known:
                within = Span(output.span_of(line).start, output.span_of(lines[-1]).end)
                if not (match := self._checker.haystack.find(pieces, within, {})):
                    return
                known[line] = output.line_of(match.span.start)
            if (line := known[line]) < lines.stop:
                yield line
            line += 1

    def scores_of(self, statement: Statement, lines: range) -> dict[int, int]:
        if not lines:
            return {}
        wanted, scores = words_of(statement), {}
        known = self._likenesses[tuple(wanted.weights.items())]
        name = next((each.name for each in mentions_in(statement[0]) if each.is_definition), None)
        for line in lines if wanted.total else ():
            if (first := self._first_alike[line]) not in known:
                known[first] = likeness(wanted, self._words[line])
            if known[first] >= _LEAST_LIKENESS:
                scores[line] = int(known[first] * _BEST_LIKENESS)
            elif statement[0].kind is Kind.NEXT and self._words[line].total:
                scores[line] = _IN_ITS_PLACE
            if name == self._names[line]:
                scores[line] = scores.get(line, 0) + _NAMESAKE
            if line in scores and line >= self._end_of_function:
                scores[line] = (scores[line] + 1) // 2
        exact = set.intersection(*(set(self._loosely_matching(each, lines)) for each in statement))
        return scores | dict.fromkeys(exact, MATCH)
