"""Pairs up braces, so that a missing or stray one is blamed where it is and costs nothing further on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_BRACE = re.compile(rf'(?:[^{{}}"/]++|{STRING_PATTERN}|//[^\r\n]*+|["/])*+([{{}}]|\Z)')
_MOST_HEADER_LINES = 40
_INDENT = re.compile(r"[ \t]*+")
_CODE_LINE = re.compile(r"\n([ \t]*+)(?![\r\n]|//|\Z)")


def braces_in(text: str) -> str:
    """Those outside strings and comments, in order."""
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

    def __bool__(self) -> bool:
        return bool(self.unclosed or self.stray)


def _is_balanced(braces: str) -> bool:
    depths = list(accumulate((1 if brace == "{" else -1 for brace in braces), initial=0))
    return min(depths) == depths[-1] == 0


def _opener_indent(text: str, opener: int) -> int:
    """That of its op. A header may run on over lines that are indented as far as the body, or further."""
    own = indent_at(text, opener)
    if (line := _CODE_LINE.search(text, opener)) is None:
        return own
    inner, at = len(line[1]) + (text[line.end()] in "}^"), opener
    for _ in range(_MOST_HEADER_LINES):
        if (indent := indent_at(text, at)) < inner:
            return indent
        at = text.rfind("\n", 0, at)
        if at <= 0 or text[max(at - 2, 0) : at].rstrip("\r").endswith(("{", "}", "\n")):
            break
    return own


def _region_end(text: str, opener: int) -> int:
    indent = _opener_indent(text, opener)
    for line in _CODE_LINE.finditer(text, opener):
        if len(line[1]) < indent or (len(line[1]) == indent and text[line.end()] != "^"):
            return line.end()
    return len(text)


def pair_braces(text: str) -> Iterator[tuple[int | None, int | None]]:
    """Each opener with its closer. Where the counts differ, indentation says which ones are alone."""
    braces = braces_in(text)
    surplus = 2 * braces.count("{") - len(braces)
    openers: list[int] = []
    for found in _BRACE.finditer(text):
        at = found.start(1)
        if found[1] == "{":
            openers.append(at)
        elif found[1]:
            if (
                surplus
                and text[max(at - 1, 0) : at] in " \t\n"
                and (indent := indent_at(text, at)) == _column(text, at)
            ):
                while surplus > 0 and len(openers) > 1 and _opener_indent(text, openers[-1]) > indent:
                    surplus -= 1
                    yield openers.pop(), None
                if surplus < 0 and openers and _opener_indent(text, openers[-1]) + 1 < indent:
                    surplus += 1
                    yield None, at
                    continue
            surplus += not openers
            yield openers.pop() if openers else None, at
    yield from ((opener, None) for opener in openers)


def _column(text: str, offset: int) -> int:
    return offset - text.rfind("\n", 0, offset) - 1


def find_repairs(text: str) -> Repairs:
    repairs = Repairs()
    for opener, closer in () if _is_balanced(braces_in(text)) else pair_braces(text):
        if opener is None and closer is not None:
            repairs.stray.add(closer)
        elif opener is not None and closer is None:
            repairs.unclosed[opener] = _region_end(text, opener)
    return repairs


def closer_after(text: str, start: int) -> int:
    """The first `}` that closes nothing opened from `start` on, or else the end of the text."""
    depth = 0
    for found in _BRACE.finditer(text, start):
        depth += 1 if found[1] == "{" else -1
        if depth < 0 or not found[1]:
            return found.start(1)
    return len(text)
