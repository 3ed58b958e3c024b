"""Gives an old text the tokens of a new one, and keeps its layout, comments and locations."""

import re
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.text.edits import Edit

_TOKEN = re.compile(
    rf"(?P<comment>//[^\r\n]*+)|(?P<location>loc\s*+\()|(?P<float>[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?)|"
    rf"[%^#!@]{SUFFIX}(?:#[0-9]++)?|{STRING_PATTERN}|[\w$.]++|->|\S"
)
_ESCAPE = re.compile(r'\\(["\\nt])')
_ESCAPED = {'"': '"', "\\": "\\", "n": "\n", "t": "\t"}
_BEFORE_AN_ATTRIBUTE = ("=", "[", ",", "<", "(")
_MOST_COMPARISONS = 250_000


class _Token(NamedTuple):
    text: str
    """Alike for all spellings of one literal."""
    start: int
    end: int
    """An argument's location counts as a part of the token before it."""


def _meaning(token: re.Match[str]) -> str:
    if token["float"]:
        return str(float(token[0]))
    return _ESCAPE.sub(lambda found: f"\\{ord(_ESCAPED[found[1]]):02X}", token[0])


def _tokens(text: str, *, ends_the_op: bool) -> list[_Token]:
    tokens: list[_Token] = []
    depth = bare_end = 0
    for found in _TOKEN.finditer(text):
        if found["comment"]:
            continue
        if depth or (found["location"] and tokens and tokens[-1].text not in _BEFORE_AN_ATTRIBUTE):
            depth += (found[0] == "(" or bool(found["location"])) - (found[0] == ")")
            tokens[-1] = tokens[-1]._replace(end=found.end())
        else:
            tokens.append(_Token(_meaning(found), *found.span()))
            bare_end = found.end()
    if tokens and ends_the_op:
        tokens[-1] = tokens[-1]._replace(end=bare_end)
    return tokens


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    shared = min(len(old), len(new))
    head = next((at for at in range(shared) if old[at] != new[at]), shared)
    tail = next((at for at in range(shared - head) if old[~at] != new[~at]), shared - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if not 1 < len(old) * len(new) <= _MOST_COMPARISONS:
        return [(head, head + len(old), head, head + len(new))] if old or new else []
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for kind, a, b, c, d in changes if kind != "equal"]


def _stretch(text: str, tokens: list[_Token], low: int, high: int) -> tuple[int, int, list[str]]:
    """From the token before `low` to that at `high`: its bounds, and the gaps between the tokens."""
    start = tokens[low - 1].end if low else 0
    last = tokens[high - 1].end if high > low else start
    end = tokens[high].start if high < len(tokens) else last
    bounds = [_Token("", start, start), *tokens[low:high], _Token("", end, end)]
    return start, end, [text[left.end : right.start] for left, right in pairwise(bounds)]


def _breaks(gap: str) -> bool:
    return "\n" in gap or "\r" in gap


def _gap(old: list[str], new: str) -> str:
    """What stands for several old gaps: all that hold a comment, or else a line break, or else the new one."""
    commented = [gap for gap in old if "//" in gap]
    return "".join(commented) or next(filter(_breaks, old), (old[-1] or new) if new and old else new)


def merged(old: str, new: str, *, ends_the_op: bool = True) -> list[Edit]:
    """Edits of `old`. What follows its last token stays at the end."""
    before, after = _tokens(old, ends_the_op=ends_the_op), _tokens(new, ends_the_op=ends_the_op)
    edits = []
    for low, high, first, last in _differences([each.text for each in before], [each.text for each in after]):
        start, end, gaps = _stretch(old, before, low, high)
        _, _, new_gaps = _stretch(new, after, first, last)
        if first == last:
            text = _gap(gaps if high < len(before) else [gap for gap in gaps if "//" in gap], new_gaps[0])
        else:
            lead, trail = (gaps[:1], gaps[1:]) if high > low else ([], gaps)
            trail = [gap for at, gap in enumerate(trail, 1) if at == len(trail) or "//" in gap]
            words = new[after[first].start : after[last - 1].end]
            text = _gap(lead, new_gaps[0]) + words + _gap(trail, new_gaps[-1])
        edits.append(Edit(start, end, text))
    return edits
