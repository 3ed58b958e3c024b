"""Finds the directives of a check file."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from mlir_lens.checks.filecheck.options import Options
from mlir_lens.text.edits import Span


class Kind(StrEnum):
    """Its value is the suffix."""

    PLAIN = ""
    NEXT = "-NEXT"
    SAME = "-SAME"
    NOT = "-NOT"
    DAG = "-DAG"
    LABEL = "-LABEL"
    EMPTY = "-EMPTY"
    COUNT = "-COUNT"


_SUFFIX = (
    r"(?:(?P<dash>[-_])(?:(?P<kind>NEXT|SAME|NOT|DAG|LABEL|EMPTY)"
    r"|(?P<combined>(?:DAG|NEXT|SAME|EMPTY)-NOT|NOT-(?:DAG|NEXT|SAME|EMPTY))(?=:)|COUNT-(?P<count>\d*+)))?"
    r"(?:(?P<literal>\{[ \t]*+LITERAL(?:[ \t]*+,[ \t]*+LITERAL)*+[ \t]*+\})?:|(?<=COUNT-)(?P<no_count>))"
)


class Directive(NamedTuple):
    prefix: str
    kind: Kind
    start: int
    """Of the prefix."""
    pattern: str
    pattern_start: int
    line: int
    """From zero."""
    times: int = 1
    is_literal: bool = False
    fault: str = ""
    """Why FileCheck refuses its name."""

    @property
    def name(self) -> str:
        return f"{self.prefix}{self.kind}" + (f"-{self.times}" if self.kind is Kind.COUNT else "")

    @property
    def spelling(self) -> str:
        """All that goes before the colon."""
        return self.name + "{LITERAL}" * self.is_literal

    @property
    def span(self) -> Span:
        return Span(self.start, self.pattern_start + len(self.pattern))

    @property
    def is_ordered(self) -> bool:
        return self.kind not in (Kind.NOT, Kind.DAG)


@lru_cache(64)
def _finder(prefixes: tuple[str, ...], comment_prefixes: tuple[str, ...]) -> re.Pattern[str]:
    def one_of(names: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"

    start = rf"(?<![\w-])(?:(?:{one_of(comment_prefixes)}):|(?P<prefix>{one_of(prefixes)}){_SUFFIX})"
    return re.compile(rf"{start}(?P<margin>[ \t]*+)(?P<pattern>[^\r\n]*+)", re.ASCII)


def _matches(text: str, options: Options) -> Iterator[re.Match[str]]:
    """Searching for the bare prefixes is several times faster than searching with the finder."""
    finder, at = _finder(options.prefixes, options.comment_prefixes), 0
    names = re.compile("|".join(map(re.escape, filter(None, (*options.prefixes, *options.comment_prefixes)))) or "(?!)")
    while name := names.search(text, at):
        found = finder.match(text, name.start())
        at = found.end() if found else name.start() + 1
        if found:
            yield found


def _fault(found: re.Match[str]) -> str:
    if found["dash"] == "_":
        return f"misspelled directive '{found.string[found.start() : found.start('margin')]}'"
    if found["combined"]:
        return f"unsupported -NOT combo on prefix '{found['prefix']}'"
    if found["count"] is not None and not (0 < len(found["count"]) < 10 and int(found["count"])):
        return f"invalid count in -COUNT specification on prefix '{found['prefix']}'"
    return ""


def directives_in(text: str, options: Options) -> Iterator[Directive]:
    is_exact = options.keeps_whitespace and options.matches_full_lines
    line = counted = 0
    for found in _matches(text, options):
        if found["prefix"]:
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            kind = Kind.COUNT if found["count"] else Kind(f"-{found['kind']}" if found["kind"] else "")
            start = found.start("margin" if is_exact else "pattern")
            pattern = text[start : found.end()] if is_exact else found["pattern"].rstrip(" \t")
            count = 1 if (fault := _fault(found)) else int(found["count"] or 1)
            yield Directive(
                found["prefix"], kind, found.start(), pattern, start, line, count, bool(found["literal"]), fault
            )
