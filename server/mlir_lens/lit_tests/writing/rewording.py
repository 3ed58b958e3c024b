"""Changes the patterns that are meant for one line of output as little as it takes for them to match it."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from mlir_lens.checks.filecheck.directives import Directive
from mlir_lens.checks.filecheck.matching import Checker
from mlir_lens.checks.filecheck.patterns import BadPattern, Piece, pieces_in
from mlir_lens.checks.filecheck.searching import CannotSubstitute, Haystack
from mlir_lens.lit_tests.writing.outputs import TOKEN, Token
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.text.edits import Span

_SIGILS = "%#!^"
_NOWHERE = Span(0, 0)


class _Word(NamedTuple):
    """A token of a pattern. A variable or a regular expression is one, with the `%` before it."""

    owner: int
    """The number of its directive."""
    space: str
    written: str
    key: str
    """What it is compared with the output's tokens by."""


def _key(text: str, is_named: bool = False) -> str:
    if is_named or (text[0] in "%^" and len(text) > 1):
        return text[0]
    return "op" if re.fullmatch(r'"?[a-z_]\w*\.[\w.]+"?', text) else text


def _hole_key(piece: Piece, checker: Checker) -> str:
    sample = str(checker.variables.get(piece.uses, "")) if piece.uses else piece.regex or ""
    return sample[0] if sample and sample[0] in "%#" else f"{piece.written} "


def _words(owner: int, directive: Directive, checker: Checker) -> Iterator[_Word]:
    words: list[_Word] = []
    space = ""
    for piece in pieces_in(directive.pattern, directive.is_literal):
        if piece.is_text:
            words += (
                _Word(owner, each["space"], each["text"], _key(each["text"])) for each in TOKEN.finditer(piece.written)
            )
            space = piece.written[len(piece.written.rstrip()) :]
        elif words and not space and (last := words[-1]).written[0] in _SIGILS and last.written[-1] not in "]}":
            words[-1] = last._replace(written=last.written + piece.written, key=last.written[0])
        else:
            words.append(_Word(owner, space, piece.written, _hole_key(piece, checker)))
            space = ""
    return iter(words)


def _joined(parts: Sequence[_Word] | Sequence[Token]) -> str:
    return "".join(each.space + (each.written if isinstance(each, _Word) else each.text) for each in parts).lstrip()


class _Rewording:
    def __init__(
        self, directives: Sequence[Directive], line: int, first: int, checker: Checker, speller: Speller
    ) -> None:
        self._checker, self._speller, self._line, self._first = checker, speller, line, first
        self._words = [word for owner, each in enumerate(directives) for word in _words(owner, each, checker)]
        self._tokens = speller.output.tokens[line][first:]
        self.patterns = [""] * len(directives)

    def _matches(self, words: Sequence[_Word], tokens: Sequence[Token], *, is_open: tuple[bool, bool]) -> bool:
        start, end = ([] if each else [Piece(_NOWHERE, "", sign)] for each, sign in zip(is_open, "^$", strict=True))
        haystack = Haystack(_joined(tokens), self._checker.options)
        try:
            pieces = [*start, *pieces_in(_joined(words)), *end]
            return bool(haystack.find(pieces, Span(0, len(haystack.text)), self._checker.variables))
        except (BadPattern, CannotSubstitute):
            return False

    def _keep(self, words: Sequence[_Word], at: int) -> None:
        wants_space = at < len(self._tokens) and bool(self._tokens[at].space)
        is_loose = words[0].key.endswith(" ") or self.patterns[words[0].owner].endswith("}}")
        first = words[0].space if is_loose or wants_space == bool(words[0].space) else " " * wants_space
        for word in (words[0]._replace(space=first), *words[1:]):
            self.patterns[word.owner] += word.space + word.written

    def _write(self, owner: int, numbers: range) -> None:
        if numbers:
            shifted = range(numbers.start + self._first, numbers.stop + self._first)
            self.patterns[owner] += self._tokens[numbers.start].space + self._speller.part(self._line, shifted)

    def _is_edge(self, at: int) -> bool:
        """Whether the place before that word is at the start or end of a directive, where any text may be skipped."""
        return at in (0, len(self._words)) or self._words[at - 1].owner != self._words[at].owner

    def _trimmed(self, numbers: range, count: int, *, from_end: bool) -> range:
        """About as many tokens as the pattern had words, with whole brackets."""
        depth, opening, closing = 0, *(("(<[{", ")>]}")[:: -1 if from_end else 1])
        for taken, at in enumerate(numbers[:: -1 if from_end else 1], 1):
            text = self._tokens[at].text
            depth += (text in opening) - (text in closing)
            beyond = at if from_end else at + 1
            if taken >= count and depth <= 0 and (beyond == len(self._tokens) or self._tokens[beyond].space):
                return range(at, numbers.stop) if from_end else range(numbers.start, at + 1)
        return numbers

    def _replace(self, low: int, high: int, numbers: range) -> None:
        words, is_open = self._words[low:high], (self._is_edge(low), self._is_edge(high))
        if not words:
            self._write(self._words[low].owner, numbers) if not any(is_open) else None
        elif self._matches(words, self._tokens[numbers.start : numbers.stop], is_open=is_open):
            self._keep(words, numbers.start)
        else:
            is_anchored = words[0].written.startswith("{{^") or words[-1].written.endswith("$}}")
            if is_open[0] != is_open[1] and not is_anchored:
                numbers = self._trimmed(numbers, len(words), from_end=is_open[0])
            self._write(words[0].owner, numbers)
            if high == len(self._words) and numbers.stop == len(self._tokens) and (numbers or is_anchored):
                self.patterns[words[0].owner] += self._speller.end_of(self._line)

    def run(self) -> list[str]:
        keys = [_key(token.text, bool(token.entity)) for token in self._tokens]
        matcher = SequenceMatcher(None, [word.key for word in self._words], keys, autojunk=False)
        for change, low, high, start, stop in matcher.get_opcodes():
            if change != "equal":
                self._replace(low, high, range(start, stop))
                continue
            for word, at in zip(self._words[low:high], range(start, stop), strict=True):
                if word.written == self._tokens[at].text or self._matches(
                    [word], [self._tokens[at]], is_open=(False, False)
                ):
                    self._keep([word], at)
                else:
                    self._write(word.owner, range(at, at + 1))
        return [pattern.strip() for pattern in self.patterns]


def reworded(directives: Sequence[Directive], line: int, first: int, checker: Checker, speller: Speller) -> list[str]:
    """A pattern for each, which is empty for one that is left with nothing to match. `first` is a token's number."""
    return _Rewording(directives, line, first, checker, speller).run()
