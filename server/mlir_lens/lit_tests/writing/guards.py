"""Keeps an update from writing a directive for the very op that a `NOT` is there to keep out."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Checker, Failure, forbidden_by
from mlir_lens.text.edits import Span


class Forbidden(Exception):
    pass


def _nots_before(directives: Iterable[Directive]) -> dict[Directive, list[Directive]]:
    """For each of the others, those since the last of them."""
    nots: dict[Directive, list[Directive]] = {}
    pending: list[Directive] = []
    for each in directives:
        if each.kind is Kind.NOT:
            pending.append(each)
        else:
            nots[each], pending = pending, []
    return nots


def _matches(directive: Directive, checker: Checker, stretch: Span) -> bool:
    with suppress(Failure):
        return bool(checker.search(directive, stretch))
    return False


class Guards:
    def __init__(self, directives: Sequence[Directive], checker: Checker) -> None:
        self._checker, self._everywhere = checker, forbidden_by(checker.options)
        self.before, self._after = _nots_before(directives), _nots_before(reversed(directives))

    def allow_new(self, statement: Sequence[Directive], cursor: int, line: Span) -> None:
        """A directive for the line that goes before the statement. Raises `Forbidden`."""
        earlier = (*self.before[statement[0]], *self._everywhere)
        if any(_matches(each, self._checker, Span(cursor, line.end)) for each in earlier):
            raise Forbidden
        self.allow_rewording(statement, line)

    def allow_rewording(self, statement: Sequence[Directive], line: Span) -> None:
        """A `NOT` that the statement itself spells only forbids a second such op. Raises `Forbidden`."""
        own = Checker(" ".join(each.pattern for each in statement), self._checker.options)
        for each in (*self.before[statement[0]], *self._after[statement[-1]], *self._everywhere):
            if _matches(each, self._checker, line) and not _matches(each, own, Span(0, len(own.haystack.text))):
                raise Forbidden
