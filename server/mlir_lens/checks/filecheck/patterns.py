"""Reads a directive's pattern into pieces: text, regular expressions, and definitions and uses of variables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from mlir_lens.checks.filecheck import numeric
from mlir_lens.checks.filecheck.directives import Directive
from mlir_lens.checks.filecheck.numeric import BadNumber, Expression, Format
from mlir_lens.checks.filecheck.regexes import BadRegex, regex_of
from mlir_lens.text.edits import Span

NAME = re.compile(r"\$?[A-Za-z_]\w*+", re.ASCII)

_OPENER = re.compile(r"\{\{|\[\[(?!\[)")
_BRACKET = re.compile(r"\\.|[][]")
_NUMERIC = re.compile(
    r"#\s*+(?:%(?P<prefixed>#)?(?:\.(?P<precision>\d{1,3}))?(?P<conversion>[udxX])?\s*+,)?\s*+"
    rf"(?:(?P<name>{NAME.pattern})\s*+:)?\s*+(?:==)?(?P<expression>.*)",
    re.ASCII,
)


class BadPattern(Exception):
    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at
        """In the pattern."""


class Mention(NamedTuple):
    name: str
    span: Span
    is_definition: bool


class Piece(NamedTuple):
    """It is plain text where it has none of the optional parts."""

    span: Span
    """In the pattern, as those of its mentions are."""
    written: str
    regex: str | None = None
    defines: str = ""
    uses: str = ""
    is_numeric: bool = False
    expression: Expression | None = None
    format: Format | None = None
    mentions: tuple[Mention, ...] = ()

    @property
    def is_text(self) -> bool:
        return self.regex is None and not self.uses and not self.is_numeric


def _checked(regex: str, at: int) -> str:
    try:
        regex_of(regex)
    except BadRegex as error:
        raise BadPattern(f"invalid regex: {error}", at) from None
    return regex


def _end_of_variable(pattern: str, start: int) -> int:
    depth = 0
    for found in _BRACKET.finditer(pattern, start + 2):
        if found[0] == "]" and not depth:
            if pattern.startswith("]]", found.start()):
                return found.start() + 2
            raise BadPattern('missing closing "]" for regex variable', found.start())
        depth += {"[": 1, "]": -1}.get(found[0], 0)
    raise BadPattern("Invalid substitution block, no ]] found", start)


def _numeric(span: Span, written: str) -> Piece:
    is_legacy = written[2] == "@"
    found = _NUMERIC.fullmatch("#" * is_legacy + written[2:-2])
    assert found
    start, format = span.start + 2 - is_legacy, None
    try:
        expression = numeric.expression_in(found["expression"]) if found["expression"].strip() else None
    except BadNumber as error:
        raise BadPattern(str(error), span.start + 2) from None
    if found["conversion"] or found["precision"]:
        format = Format(found["conversion"] or "u", int(found["precision"] or 0), bool(found["prefixed"]))
        _checked(format.regex, span.start + 2)
    mentions = [
        Mention(name, Span(at, at + len(name)).shifted(start + found.start("expression")), False)
        for name, at in numeric.names_in(expression)
        if name != numeric.LINE
    ]
    if name := found["name"] or "":
        mentions.append(Mention(name, Span(*found.span("name")).shifted(start), True))
    return Piece(span, written, None, name, "", True, expression, format, tuple(mentions))


def _variable(span: Span, written: str) -> Piece:
    if written[2] in "#@":
        return _numeric(span, written)
    name, is_definition, regex = written[2:-2].partition(":")
    if space := re.search(r"[ \t]", name):
        raise BadPattern("unexpected whitespace", span.start + 2 + space.start())
    if not NAME.fullmatch(name):
        fault = f"invalid name in string variable {'definition' if is_definition else 'use'}"
        raise BadPattern(fault if NAME.match(name) else "invalid variable name", span.start + 2)
    mentions = (Mention(name, Span(span.start + 2, span.start + 2 + len(name)), bool(is_definition)),)
    if not is_definition:
        return Piece(span, written, uses=name, mentions=mentions)
    return Piece(span, written, _checked(regex or "()", mentions[0].span.end + 1), name, mentions=mentions)


def _pieces(pattern: str) -> Iterator[Piece]:
    done = 0
    while done < len(pattern):
        opener = _OPENER.search(pattern, done)
        if (start := opener.start() if opener else len(pattern)) > done:
            yield Piece(Span(done, start), pattern[done:start])
            done = start
        elif pattern[start] == "[":
            done = _end_of_variable(pattern, start)
            yield _variable(Span(start, done), pattern[start:done])
        elif (done := pattern.find("}}", start) + 2) == 1:
            raise BadPattern("found start of regex string with no end '}}'", start)
        else:
            yield Piece(Span(start, done), pattern[start:done], _checked(pattern[start + 2 : done - 2], start + 2))


@lru_cache(8192)
def pieces_in(pattern: str, is_literal: bool = False) -> tuple[Piece, ...]:
    """Raises `BadPattern`."""
    return (Piece(Span(0, len(pattern)), pattern),) if is_literal else tuple(_pieces(pattern))


@lru_cache(16384)
def _mentions(pattern: str) -> list[Mention]:
    found: list[Mention] = []
    with suppress(BadPattern):
        for piece in _pieces(pattern):
            found += piece.mentions
    return found


def mentions_in(directive: Directive) -> Iterator[Mention]:
    """With their places in the file. They stop where its pattern is faulty."""
    for name, span, is_definition in () if directive.is_literal else _mentions(directive.pattern):
        yield Mention(name, span.shifted(directive.pattern_start), is_definition)
