"""The kinds of row in the table, and the pieces that their patterns share."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mlir_lens.releases import ALL, BASE, TRUNK
from mlir_lens.syntax.grammars.cursor import SUFFIX

BODY = "\ud800"
"""Stands for the inside of a region in an op's text. UTF-8 cannot hold a lone surrogate."""


def _nested(depth: int) -> str:
    return rf"<(?:->|[^<>]{f'|{_nested(depth - 1)}' if depth else ''})*+>"


ANGLES = _nested(5)
TYPE = rf"[!\w.]++(?:{ANGLES})?"
VALUE = rf"%{SUFFIX}(?:#[0-9]+)?"
ENTRIES = r"(?:\{[^{}]*+\}\s*)?"
"""An attribute dictionary, if there is one."""


class Site(NamedTuple):
    """What a row may ask about the program around the op."""

    expand: Callable[[str], str]
    """The text that an alias stands for. Any other text stays as it is."""
    unused_symbol: Callable[[str], str]
    """A name with that stem which nothing has yet."""
    release: int = BASE
    """The one to write for."""


Replacement = str | Callable[[re.Match[str], Site], str | None]
"""A template as `re.sub` takes it, or a function that gives None where the new text cannot be worked out."""


class Rename(NamedTuple):
    """Of an op, or of every op with a prefix where both names end in `*`."""

    old: str
    successors: tuple[str, ...]
    """The first keeps the meaning that the op had."""
    releases: range = ALL


class Rewrite(NamedTuple):
    """Of the text after an op's name. The pattern must not match anything that is valid in its releases."""

    ops: str
    """A pattern for their names."""
    pattern: str
    replacements: tuple[Replacement, ...]
    """Several are for the user to choose from. With none, there is only the advice."""
    advice: str
    """A template, like a replacement."""
    becomes: str | None = None
    """The op's new name."""
    within: str | None = None
    """A pattern for the stretches in which a match must end."""
    releases: range = ALL


Row = Rename | Rewrite


def only(*rows: Row, since: int = ALL.start, until: int = TRUNK) -> Iterator[Row]:
    """For the releases in which their results are right. Both bounds are included."""
    return (row._replace(releases=range(since, until + 1)) for row in rows)


def renames(old_prefix: str, new_prefix: str, names: str) -> Iterator[Rename]:
    """`names` has words like `same`, `old:new` and `old:new|other`."""
    for word in names.split():
        old, _, new = word.partition(":")
        yield Rename(old_prefix + old, tuple(new_prefix + each for each in (new or old).split("|")))


def rewrite(ops: str, pattern: str, *replacements: Replacement, advice: str, becomes: str | None = None) -> Rewrite:
    return Rewrite(ops, pattern, replacements, advice, becomes)


def term(pattern: str, *replacements: Replacement, advice: str, within: str | None = None) -> Rewrite:
    """A type or attribute, on any op and in aliases."""
    return Rewrite(".*", pattern, replacements, advice, within=within)


def removed(op: str, advice: str) -> Rewrite:
    return Rewrite(re.escape(op), "^", (), f"'{op}' is gone: {advice}")


_SHAPED = re.compile(rf"\w+<\s*(?P<shape>(?:(?:[0-9]+|[?*]|\[[0-9]+\])\s*x\s*)*)(?P<element>{TYPE})")


def shape_and_element(type: str, site: Site) -> tuple[list[str], str] | None:
    """Of a vector, tensor or memref."""
    found = _SHAPED.match(site.expand(type))
    return found and ([size.strip() for size in found["shape"].split("x")[:-1]], found["element"])
