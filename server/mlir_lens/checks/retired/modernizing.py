"""Runs the table over the text of one op."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from mlir_lens.checks.retired.rules import Rename, Replacement, Rewrite, Row, Site
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_GROUP = re.compile(r"\([^()]*\)")
_QUOTED_OR_COMMENT = rf"{STRING_PATTERN}|//[^\r\n]*"
_MOST_REPEATS = 8  # a replacement may uncover another match, as in a pointer to a pointer


class Spelling(NamedTuple):
    """An op's name, and the text after it. An alias has no name."""

    name: str
    rest: str


class Modernized(NamedTuple):
    advice: tuple[str, ...]
    choices: tuple[Spelling, ...]
    is_first_certain: bool


@cache
def _table(release: int) -> list[Row]:
    from mlir_lens.checks.retired.table import ROWS  # a file without errors never needs it

    return [row for row in ROWS if release in row.releases]


@cache
def _renames(release: int) -> dict[str, tuple[str, ...]]:
    return {row.old: row.successors for row in _table(release) if isinstance(row, Rename)}


def _successors(name: str, release: int) -> tuple[str, ...]:
    """An op may have been renamed more than once."""
    table = _renames(release)
    prefix = next((name[:end] for end in range(len(name), 0, -1) if f"{name[:end]}*" in table), None)
    found = table.get(name) or (prefix and [new[:-1] + name[len(prefix) :] for new in table[f"{prefix}*"]])
    return tuple(last for each in found for last in _successors(each, release)) if found else (name,)


def _is_for(row: Rewrite, name: str) -> bool:
    """Most patterns begin with another dialect's name, and compiling them all would delay a file's first error."""
    dialect, dot, rest = row.ops.partition(r"\.")
    is_for_another = dot and dialect.isidentifier() and "|" not in _GROUP.sub("", rest) and not name.startswith(dialect)
    return not is_for_another and bool(re.fullmatch(row.ops, name))


@lru_cache(maxsize=1024)
def _rows_for(name: str, release: int) -> tuple[tuple[str, ...], list[Rewrite]]:
    names = _successors(name, release) if len(name) < 100 else (name,)
    return names, [row for row in _table(release) if isinstance(row, Rewrite) and _is_for(row, names[0])]


def _matches(row: Rewrite, text: str) -> list[re.Match[str]]:
    """Those that start outside strings and comments."""

    def inside(pattern: str) -> set[int]:
        return {at for stretch in re.finditer(pattern, text) for at in range(stretch.start() + 1, stretch.end())}

    if not (matches := list(re.finditer(row.pattern, text))):
        return []
    skipped = inside(_QUOTED_OR_COMMENT)
    allowed = inside(row.within) if row.within else None
    return [each for each in matches if each.start() not in skipped and (allowed is None or each.end() - 1 in allowed)]


def _replaced(row: Rewrite, replacement: Replacement, text: str, site: Site) -> str | None:
    for _ in range(1 if row.pattern.startswith("^") else _MOST_REPEATS):
        pieces, done = [], 0
        for found in _matches(row, text):
            new = found.expand(replacement) if isinstance(replacement, str) else replacement(found, site)
            if new is None:
                return None
            pieces += [text[done : found.start()], new]
            done = found.end()
        if not pieces:
            break
        text = "".join([*pieces, text[done:]])
    return text


def modernized(old: Spelling, site: Site) -> Modernized | None:
    """None where nothing in it is retired."""
    renamed, rows = _rows_for(old.name, site.release)
    names = renamed
    advice = []
    rests, is_certain = [old.rest], len(names) == 1
    for row in rows:
        is_another_op = row.becomes and names != renamed
        if not rests or is_another_op or not (matches := _matches(row, rests[0])):
            continue
        advice.append(matches[0].expand(row.advice))
        names = (row.becomes,) if row.becomes else names
        is_certain &= len(row.replacements) == 1
        tried = (_replaced(row, replacement, rest, site) for rest in rests[:1] for replacement in row.replacements)
        others = (_replaced(row, each, rest, site) for rest in rests[1:] for each in row.replacements[:1])
        rests = [rest for rest in (*tried, *others) if rest is not None]
    if names[0] != old.name and not any(names[0] in each for each in advice):
        advice.insert(0, f"'{old.name}' is now " + " or ".join(f"'{name}'" for name in names))
    choices = tuple(Spelling(name, rest) for name in names for rest in rests)
    return Modernized(tuple(dict.fromkeys(advice)), choices, is_certain) if advice else None
