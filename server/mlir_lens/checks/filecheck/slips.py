"""Finds the comments that were meant as directives, and that FileCheck passes over."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from mlir_lens.checks.filecheck.directives import Kind
from mlir_lens.checks.filecheck.options import DEFAULT_PREFIX
from mlir_lens.text.edits import Span
from mlir_lens.text.suggestions import closest

_COMMENT = re.compile(
    r"//++[ \t]*+(?P<word>[A-Za-z][\w-]{0,80}+(?: (?:NEXT|SAME|NOT|DAG|LABEL|EMPTY)(?=:))?)"
    r"(?P<literal>\{(?i:LITERAL)\})?(?P<colon>[ \t]*+[:;])?(?P<rest>[^\r\n]*+)",
    re.ASCII,
)
_SUFFIX = re.compile(r"-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+)$")
_SUFFIXES = [kind.value[1:] for kind in Kind if kind.value]
_PATTERN = re.compile(r"\[\[|\{\{")
_CODE = re.compile(r"\s++(?:[%@#!^{}(\"]|\[\[|[a-z_]\w*\.[a-z_]|\S++$|\S++ [%@{])")
_PROSE = re.compile(r"(?:\s++[a-z']++,?){3}")
_SWITCHED_OFF = re.compile(
    r"TODO|FIXME|NOTE|DISABLE|BROKEN|SKIP|IGNORE|^(?:X|NO|NOT|DONT|COM|TO)[-_]?CHECK|^COM$|^XXX|^C_HECK"
)
"""In a prefix that is meant to have no effect."""


class Comment(NamedTuple):
    """One that starts with a word."""

    head: Span
    """Of all before `rest`."""
    word: str
    literal: str
    """`{LITERAL}`, as it is written."""
    colon: str
    """With the space before it. It may be a semicolon."""
    rest: str

    @property
    def prefix(self) -> str:
        return _SUFFIX.sub("", self.word)

    @property
    def is_switched_off(self) -> bool:
        return bool(_SWITCHED_OFF.search(self.word))

    @property
    def has_the_form_of_a_directive(self) -> bool:
        return self.word != self.prefix or (self.word.isupper() and bool(_PATTERN.search(self.rest)))

    def is_directive(self, prefixes: Collection[str]) -> bool:
        return self.colon == ":" and self.literal in ("", "{LITERAL}") and self.prefix in prefixes


class Slip(NamedTuple):
    message: str
    meant: str
    """What should stand in place of the comment's head."""


def comments_in(text: str) -> Iterator[Comment]:
    for found in _COMMENT.finditer(text):
        head = Span(found.start("word"), found.start("rest"))
        yield Comment(head, found["word"], found["literal"] or "", found["colon"] or "", found["rest"])


def _with_suffix_mended(word: str, prefix: str) -> str | None:
    if not word.startswith(prefix):
        return None
    tail = word.removeprefix(prefix)
    if count := re.fullmatch(r"[-_]*+COUNT[-_]*+(\d+)", tail, re.IGNORECASE):
        return f"{prefix}-COUNT-{count[1]}"
    if found := re.fullmatch(r"[-_ ]*+(\w+?)(-\d+)?", tail):
        suffix = found[1].upper() if found[1].upper() in _SUFFIXES else closest(found[1].upper(), _SUFFIXES)
        if suffix and (suffix == "COUNT" or not found[2]):
            return f"{prefix}-{suffix}{found[2] or '-1' * (suffix == 'COUNT')}"
    if found := re.fullmatch(rf"(?:-({'|'.join(_SUFFIXES)})){{2,}}(?:-(\d+))?", tail):
        return f"{prefix}-COUNT-{found[2]}" if found[2] else f"{prefix}-{found[1]}"
    return None


def _with_prefix_mended(comment: Comment, prefixes: Collection[str]) -> str | None:
    word = comment.word.upper()
    stem = _SUFFIX.sub("", word)
    if not (comment.word.isupper() or stem != word or _PATTERN.search(comment.rest)):
        return None
    may_be_a_slip = len(stem) >= len(DEFAULT_PREFIX) - 1 and not re.search(r"[-\d ]", stem)
    prefix = stem if stem in prefixes else closest(stem, [DEFAULT_PREFIX]) if may_be_a_slip else None
    return prefix + word.removeprefix(stem) if prefix and prefix in prefixes else None


def _slip_in_punctuation(comment: Comment) -> Slip | None:
    word, colon = comment.word, comment.colon
    if not (colon or (_CODE.match(comment.rest) if word == comment.prefix else not _PROSE.match(comment.rest))):
        return None
    fault = (
        "a modifier in small letters" if colon == ":" else "a space before its colon" if ":" in colon else "no colon"
    )
    return Slip(f"FileCheck ignores this line, since {word} has {fault}", f"{word}{comment.literal.upper()}:")


def slip_in(comment: Comment, prefixes: Collection[str]) -> Slip | None:
    if comment.prefix in prefixes:
        return _slip_in_punctuation(comment)
    if not comment.colon or comment.is_switched_off:
        return None
    mended = (_with_suffix_mended(comment.word, each) for each in sorted(prefixes, key=len, reverse=True))
    if not (meant := next(filter(None, mended), None) or _with_prefix_mended(comment, prefixes)):
        return None
    message = f"{comment.word} is no directive of FileCheck; did you mean {meant}?"
    return Slip(message, f"{meant}{comment.literal.upper()}:")
