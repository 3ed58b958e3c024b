"""Pairs up braces, so that a missing or stray one is blamed where it is and costs nothing further on."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

LAYOUT_REACH = 4_000
"""What a brace is taken to mean depends only on the lines within so many characters of it."""

_BRACE = re.compile(rf'(?:[^{{}}"/]++|{STRING_PATTERN}|//[^\r\n]*+|["/])*+([{{}}]|\Z)')
_WITHOUT_BEARING = bytes(set(range(256)).difference(b'{}"\\\r\n\v\f'))
_MOST_HEADER_LINES = 40
_INDENT = re.compile(r"[ \t]*+")
_CODE_LINE = re.compile(r"\n([ \t]*+)(?![\r\n]|//|\Z)")
_NO_INDENT = -1


def braces_in(text: str) -> str:
    """Those outside strings and comments, in order."""
    if len(text) > LAYOUT_REACH and "\\" not in text:  # the regex is slow to pass over what has no bearing
        marks = text.replace("//", "\\\\").encode("latin-1", "replace").translate(None, _WITHOUT_BEARING)
        text = marks.decode().replace("\\", "/")
    return "".join(_BRACE.findall(text))


def indent_at(text: str, offset: int) -> int:
    """Of the line that holds `offset`."""
    start = text.rfind("\n", 0, offset) + 1
    return _INDENT.match(text, start).end() - start  # type: ignore[union-attr]  # it matches the empty text too


@dataclass
class Repairs:
    unclosed: dict[int, int] = field(default_factory=dict)
    """For each `{` that has no `}`: where its region is taken to end."""
    stray: set[int] = field(default_factory=set)
    unchanged: set[int] = field(default_factory=set)
    """The unclosed ones whose regions ended at the same place before the last edit."""

    def __bool__(self) -> bool:
        return bool(self.unclosed or self.stray)


class Brace(NamedTuple):
    offset: int
    is_opener: bool
    indent: int
    """Of an opener's op, or of a closer that starts its line."""


def is_balanced(braces: str) -> bool:
    depths = list(accumulate([1 if brace == "{" else -1 for brace in braces], initial=0))
    return min(depths) == depths[-1] == 0


def _opener_indent(text: str, opener: int) -> int:
    """That of its op. A header may run on over lines that are indented as far as the body, or further."""
    own = indent_at(text, opener)
    if (line := _CODE_LINE.search(text, opener, opener + LAYOUT_REACH)) is None:
        return own
    inner, at = len(line[1]) + (text[line.end()] in "}^"), opener
    for _ in range(_MOST_HEADER_LINES):
        if (indent := indent_at(text, at)) < inner:
            return indent
        at = text.rfind("\n", max(opener - LAYOUT_REACH + 2, 0), at)
        if at <= 0 or text[max(at - 2, 0) : at].rstrip("\r").endswith(("{", "}", "\n")):
            break
    return own


def _closer_indent(text: str, closer: int) -> int:
    if text[max(closer - 1, 0) : closer] not in " \t\n":
        return _NO_INDENT
    indent = indent_at(text, closer)
    return indent if indent == closer - text.rfind("\n", 0, closer) - 1 else _NO_INDENT


def region_end(text: str, indent: int) -> int | None:
    """Where the first line after a line feed begins that cannot be in a region of an op with that indent."""
    further_out = rf"[ \t]{{0,{indent - 1}}}+(?![ \t\r\n]|//|\Z)|" if indent else ""
    found = re.compile(rf"\n(?:{further_out}[ \t]{{{indent}}}(?![ \t\r\n^]|//|\Z))").search(text)
    return found.end() if found else None


def _located(text: str, start: int, end: int) -> list[tuple[int, bool]]:
    return [(found.start(1), found[1] == "{") for found in _BRACE.finditer(text, start, end) if found[1]]


def doubtful_braces(text: str, start: int, end: int) -> list[Brace]:
    """Of some whole lines. It leaves out the pairs that are laid out as such, since nothing elsewhere parts them."""
    kept: list[Brace] = []
    openers: list[int] = []
    for at, is_opener in _located(text, start, end):
        if is_opener:
            openers.append(at)
            continue
        indent = _closer_indent(text, at)
        if openers and (indent == _NO_INDENT or 0 <= indent - _opener_indent(text, openers[-1]) <= 1):
            openers.pop()
        else:
            kept += [Brace(opener - start, True, _opener_indent(text, opener)) for opener in openers]
            kept.append(Brace(at - start, False, indent))
            openers.clear()
    return kept + [Brace(opener - start, True, _opener_indent(text, opener)) for opener in openers]


def paired(
    braces: list[tuple[int, bool]], opener_indent: Callable[[int], int], closer_indent: Callable[[int], int]
) -> Iterator[tuple[int | None, int | None]]:
    """Each opener with its closer. Where the counts differ, indentation says which ones are alone."""
    surplus = 2 * sum([is_opener for _, is_opener in braces]) - len(braces)
    openers: list[int] = []
    for at, is_opener in braces:
        if is_opener:
            openers.append(at)
            continue
        if surplus and (indent := closer_indent(at)) != _NO_INDENT:
            while surplus > 0 and len(openers) > 1 and opener_indent(openers[-1]) > indent:
                surplus -= 1
                yield openers.pop(), None
            if surplus < 0 and openers and opener_indent(openers[-1]) + 1 < indent:
                surplus += 1
                yield None, at
                continue
        surplus += not openers
        yield openers.pop() if openers else None, at
    for opener in openers:
        yield opener, None


def pair_braces(text: str) -> Iterable[tuple[int | None, int | None]]:
    return paired(_located(text, 0, len(text)), partial(_opener_indent, text), partial(_closer_indent, text))


def closer_after(text: str, start: int) -> int:
    """The first `}` that closes nothing opened from `start` on, or else the end of the text."""
    depth = 0
    for found in _BRACE.finditer(text, start):
        depth += 1 if found[1] == "{" else -1
        if depth < 0 or not found[1]:
            return found.start(1)
    return len(text)
