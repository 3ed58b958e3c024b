"""Runs the directives of a check file over an output, in FileCheck's order."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mlir_lens.checks.filecheck.directives import Directive, Kind, directives_in
from mlir_lens.checks.filecheck.numeric import Number
from mlir_lens.checks.filecheck.options import Options
from mlir_lens.checks.filecheck.patterns import BadPattern, Piece, pieces_in
from mlir_lens.checks.filecheck.searching import CannotSubstitute, Found, Haystack, number_of
from mlir_lens.text.edits import Span

IMPLICIT = "--implicit-check-not"
"""Stands for the prefix of a pattern that the command line forbids."""

_NEEDS_AN_EARLIER_ONE = (Kind.NEXT, Kind.SAME, Kind.EMPTY)
_NOWHERE = Span(0, 0)


class Failure(Exception):
    def __init__(
        self, message: str, directive: Directive | None, searched: Span | None = None, culprit: Span | None = None
    ) -> None:
        super().__init__(message)
        self.directive = directive
        self.searched = searched
        """None where the check file or the command line is at fault, whatever the output."""
        self.culprit = culprit
        """A match that is in the wrong place."""
        self.values: dict[str, str] = {}
        """Of the variables that the directive uses."""


class Match(NamedTuple):
    span: Span
    """In the haystack. For a `NOT`, the stretch that is free of it."""
    values: dict[str, str]
    """Of the variables that the directive defines or uses."""


def fault_of(directive: Directive) -> Failure | None:
    """Why FileCheck refuses it, wherever it stands."""
    if directive.fault:
        return Failure(directive.fault, directive)
    if bool(directive.pattern) == (directive.kind is Kind.EMPTY):
        what = "non-empty check string for empty check" if directive.pattern else "empty check string"
        return Failure(f"found {what} with prefix '{directive.prefix}:'", directive)
    try:
        pieces = pieces_in(directive.pattern, directive.is_literal)
    except BadPattern as error:
        return Failure(str(error), directive)
    if directive.kind is Kind.LABEL and any(each.mentions or each.expression is not None for each in pieces):
        return Failure(f"found '{directive.name}:' with variable definition or use", directive)
    return None


def faults_of(directives: Sequence[Directive], options: Options) -> Iterator[Failure]:
    """Those that FileCheck finds before it reads its input."""
    if fault := options.fault:
        yield Failure(fault, None)
        return
    yield from filter(None, map(fault_of, (*forbidden_by(options), *directives)))
    first = next((each for each in directives if each.is_ordered), None)
    if first and first.kind in _NEEDS_AN_EARLIER_ONE:
        yield Failure(f"found '{first.name}' without previous '{first.prefix}:' line", first)
    if unused := unused_prefixes(directives, options):
        yield Failure(f"no check strings found with prefix '{unused[0]}:'", None)


def unused_prefixes(directives: Sequence[Directive], options: Options) -> list[str]:
    """Those that FileCheck does not allow."""
    if (directives and options.allows_unused_prefixes) or (options.forbidden and not options.named_prefixes):
        return []
    used = {each.prefix for each in directives}
    return [prefix for prefix in options.prefixes if prefix not in used]


def forbidden_by(options: Options) -> list[Directive]:
    return [Directive(IMPLICIT, Kind.NOT, 0, pattern.strip(" \t"), 0, 0) for pattern in options.forbidden]


class Block(NamedTuple):
    """The directives after one label, and the next label if there is one."""

    directives: Sequence[Directive]
    region: Span
    is_last: bool


class Checker:
    """The state of one run of FileCheck."""

    def __init__(self, output: str, options: Options) -> None:
        self.options, self.haystack = options, Haystack(output, options)
        self.variables: dict[str, str | Number] = {}
        self.matches: dict[Directive, Match] = {}
        self.failures: list[Failure] = []
        for name, _, value in (each.partition("=") for each in options.definitions):
            if not name.startswith("#"):
                self.variables[name] = value
                continue
            with suppress(BadPattern, CannotSubstitute):  # a use of it then fails
                self.variables |= _number_from(name, value, self.variables)

    def pieces_of(self, directive: Directive) -> Sequence[Piece]:
        pieces = pieces_in(directive.pattern, directive.is_literal)
        if not self.options.matches_full_lines or directive.kind is Kind.NOT or directive.is_literal:
            return pieces
        margin = "" if self.options.keeps_whitespace else " *"
        return [Piece(_NOWHERE, "", f"^{margin}"), *pieces, Piece(_NOWHERE, "", f"{margin}$")]

    def search(self, directive: Directive, within: Span) -> Found | None:
        """It changes nothing. Raises `Failure`."""
        if directive.kind is Kind.EMPTY:
            blank = re.compile(r"\n(?=\n|\Z)").search(self.haystack.text, *within)
            return blank and Found(Span(blank.end(), blank.end()), {})
        try:
            return self.haystack.find(self.pieces_of(directive), within, self.variables, directive.line)
        except CannotSubstitute as error:
            raise Failure(str(error), directive, within) from None

    def _values_of(self, directive: Directive) -> dict[str, str]:
        pieces = pieces_in(directive.pattern, directive.is_literal)
        names = (mention.name for piece in pieces for mention in piece.mentions)
        return {name: str(self.variables[name]) for name in names if name in self.variables}

    def _failure(self, directive: Directive, what: str, searched: Span, culprit: Span | None = None) -> Failure:
        name = f"{IMPLICIT}={directive.pattern}" if directive.prefix == IMPLICIT else directive.name
        failure = Failure(f"{name}: {what}", directive, searched, culprit)
        pieces = pieces_in(directive.pattern, directive.is_literal)
        own = {piece.defines for piece in pieces}
        failure.values = {name: value for name, value in self._values_of(directive).items() if name not in own}
        return failure

    def _require(self, directive: Directive, within: Span, which: str = "") -> Span:
        if (found := self.search(directive, within)) is None:
            raise self._failure(directive, f"expected string not found in input{which}", within)
        self.variables |= found.defined
        return found.span

    def _exclude(self, forbidden: Sequence[Directive], within: Span) -> None:
        for directive in forbidden:
            if found := self.search(directive, within):
                raise self._failure(directive, "excluded string found in input", within, found.span)
            self.matches[directive] = Match(within, self._values_of(directive))

    def _unordered(self, directives: Sequence[Directive], region: Span) -> tuple[int, list[Directive]]:
        """Where the last group of `DAG`s ends, and the `NOT`s after it."""
        start, forbidden = region.start, forbidden_by(self.options)
        taken: list[Span] = []
        for directive, following in zip(directives, [*directives[1:], None], strict=False):
            if directive.kind is Kind.NOT:
                forbidden.append(directive)
                continue
            span = self._require(directive, Span(start, region.end))
            while not self.options.allows_overlap and (other := first_overlap(span, taken)):
                span = self._require(directive, Span(other.end, region.end))
            taken.append(span)
            self.matches[directive] = Match(span, self._values_of(directive))
            if following is None or following.kind is Kind.NOT:
                self._exclude(forbidden, Span(start, min(taken).start))
                start, forbidden, taken = max(each.end for each in taken), [], []
        return start, forbidden

    def advance(self, directive: Directive, earlier: Sequence[Directive], region: Span) -> int:
        """Over an ordered directive and the unordered ones before it, to the end of its match. Raises `Failure`."""
        start, forbidden = self._unordered(earlier, region)
        first = last = self._require(directive, rest := Span(start, region.end))
        for number in range(2, directive.times + 1):
            last = self._require(directive, Span(last.end, region.end), f" ({number} out of {directive.times})")
            if last.start == last.end:
                break
        if directive.kind in _NEEDS_AN_EARLIER_ONE:
            breaks = self.haystack.text.count("\n", start, first.start)
            if directive.kind is Kind.SAME and breaks:
                raise self._failure(directive, "is not on the same line as the previous match", rest, first)
            if directive.kind is not Kind.SAME and breaks != 1:
                where = "not on the line after the" if breaks else "on the same line as"
                raise self._failure(directive, f"is {where} previous match", rest, first)
        self._exclude(forbidden, Span(start, first.start))
        self.matches[directive] = Match(Span(first.start, last.end), self._values_of(directive))
        return last.end

    def blocks(self, directives: Sequence[Directive]) -> Iterator[Block]:
        """FileCheck stops at a label that is missing. We go on at the next one, so that each failure shows."""
        start, end = 0, len(self.haystack.text)
        own: list[Directive] = []
        is_lost = False
        for directive in directives:
            if directive.kind is not Kind.LABEL:
                own += [] if is_lost else [directive]
            elif found := self.search(directive, Span(start, end)):
                self.matches[directive] = Match(found.span, {})
                yield Block([*own, directive], Span(start, found.span.end), False)
                start, own, is_lost = found.span.end, [], False
            else:
                self.failures.append(self._failure(directive, "expected string not found in input", Span(start, end)))
                is_lost = True
        yield Block(own, Span(start, end), True)

    def enter(self, block: Block) -> None:
        if self.options.scopes_variables and block.region.start:
            self.variables = {name: value for name, value in self.variables.items() if name.startswith("$")}

    def check(self, block: Block) -> Failure | None:
        self.enter(block)
        start, end = block.region
        earlier: list[Directive] = []
        try:
            for directive in block.directives:
                if directive.is_ordered:
                    start, earlier = self.advance(directive, earlier, Span(start, end)), []
                else:
                    earlier.append(directive)
            if block.is_last:
                start, forbidden = self._unordered(earlier, Span(start, end))
                self._exclude(forbidden, Span(start, end))
        except Failure as failure:
            return failure
        return None


def first_overlap(span: Span, taken: Sequence[Span]) -> Span | None:
    return min((each for each in taken if span.start < each.end and each.start < span.end), default=None)


def _number_from(name: str, expression: str, variables: dict[str, str | Number]) -> dict[str, str | Number]:
    (piece, *_) = pieces_in(f"[[{name}:{expression}]]")
    return {piece.defines: number_of(piece, variables, 0)} if piece.expression is not None else {}


def filecheck(text: str, options: Options, output: str) -> Checker:
    """Checks `output` against the directives in `text`."""
    checker, directives = Checker(output, options), list(directives_in(text, options))
    checker.failures += faults_of(directives, options)
    if not (output or options.allows_empty):
        checker.failures.append(Failure("FileCheck's input is empty", None))
    if not checker.failures:
        for block in checker.blocks(directives):
            if failure := checker.check(block):
                checker.failures.append(failure)
    return checker
