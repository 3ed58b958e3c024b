"""POSIX's extended regular expressions, as LLVM reads them, in Python's terms."""

import re
from functools import lru_cache
from typing import NamedTuple

_CLASSES = {
    "alnum": "A-Za-z0-9",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_WORD_EDGES = {"[[:<:]]": r"\b(?=\w)", "[[:>:]]": r"\b(?<=\w)"}
_TOKEN = re.compile(
    r"\[\[:[<>]:\]\]|\[(?P<negated>\^?+)(?P<members>\]?+(?:\[:\w*+:\]|[^\]])*+)\]"
    r"|(?P<repeat>[*+?]|\{\d++(?:,\d*+)?\})|(?P<bad>\{\d|\[|\\\Z)|\\?.",
    re.DOTALL,
)
_MEMBER = re.compile(r"\[:(?P<named>\w*):\]|(?P<low>.)(?:-(?P<high>.))?", re.DOTALL)
_FAULTS = {"{": "braces not balanced", "[": "brackets ([ ]) not balanced", "\\": "trailing backslash (\\)"}
_MOST_REPEATS = 255


class BadRegex(Exception):
    pass


class Regex(NamedTuple):
    within_line: re.Pattern[str]
    """For a text that is cut off in the middle of a line, where `$` does not match."""
    to_line_end: re.Pattern[str]
    is_run: bool
    """Whether it repeats one character, so that each shorter run matches too."""
    spans_lines: bool
    has_start_anchor: bool


def _members(text: str) -> str:
    def member(found: re.Match[str]) -> str:
        if found["named"] is None:
            return "-".join(re.escape(each) for each in found.group("low", "high") if each)
        if found["named"] not in _CLASSES:
            raise BadRegex("invalid character class")
        return _CLASSES[found["named"]]

    return _MEMBER.sub(member, text)


def _translated(token: re.Match[str]) -> str:
    text = token[0]
    if token["bad"]:
        raise BadRegex(_FAULTS[text[0]])
    if token["members"] is not None:
        members = _members(token["members"])
        return rf"[^\n{members}]" if token["negated"] else f"[{members}]"
    if token["repeat"] or text in "().|^$":
        return text
    return _WORD_EDGES.get(text) or re.escape(text[-1])


@lru_cache(4096)
def regex_of(source: str, ignores_case: bool = False) -> Regex:
    """Raises `BadRegex`."""
    tokens = list(_TOKEN.finditer(source))
    for before, token in zip([None, *tokens], [*tokens, None], strict=True):
        is_first = before is None or before[0] in "(|"
        if token and token["repeat"]:
            if is_first or (before and (before["repeat"] or before[0] == "^")):
                raise BadRegex("repetition-operator operand invalid")
            if any(len(each) > 3 or int(each) > _MOST_REPEATS for each in re.findall(r"\d+", token[0])):
                raise BadRegex("invalid repetition count(s)")
        elif (
            is_first and (token is None or token[0] in ")|") and not (before and token and before[0] + token[0] == "()")
        ):
            raise BadRegex("empty (sub)expression")
    parts = list(map(_translated, tokens))
    flags = re.ASCII | re.MULTILINE | (re.IGNORECASE if ignores_case else 0)
    try:
        within, to_end = (
            re.compile("".join(end if part == "$" else part for part in parts), flags)
            for end in (r"(?=\n)", r"(?=\n|\Z)")
        )
    except re.error as error:
        raise BadRegex(
            "parentheses not balanced" if "parenthes" in error.msg or ")" in error.msg else error.msg
        ) from None
    except RecursionError:
        raise BadRegex("it is nested too deeply") from None
    is_run = len(parts) == 2 and parts[1] in "*+" and (parts[0] == "." or tokens[0]["members"] is not None)
    spans_lines = any(each["members"] and re.match(part, "\n") for each, part in zip(tokens, parts, strict=True))
    return Regex(within, to_end, is_run, spans_lines, "^" in parts)
