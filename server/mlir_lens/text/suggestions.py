"""Guesses at what a misspelt name was meant to be."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from string import ascii_lowercase, digits

from mlir_lens.text.edits import common_prefix_length

Lots = tuple[tuple[str, ...], ...]
"""Names in lots of equally likely ones, the likeliest first."""

_HEAD = re.compile(r"[%^@#!]?(?:\w+\.(?=.))?")
_MOST_SLIPS = 3
_MOST_COMPARED = 200
_LONGEST_NAME = 80


def _is_within(left: str, right: str, slips: int) -> bool:
    """A slip drops, adds or changes a character, or swaps two."""
    if abs(len(left) - len(right)) > slips:
        return False
    if not slips or not left or not right:
        return bool(slips) or left == right
    same = 0
    while left[same : same + 1] == right[same : same + 1] != "":
        same += 1
    left, right = left[same:], right[same:]
    return (
        _is_within(left[1:], right[1:], slips - 1)
        or _is_within(left[1:], right, slips - 1)
        or _is_within(left, right[1:], slips - 1)
        or (left[:2] == right[1::-1] and _is_within(left[2:], right[2:], slips - 1))
    )


@lru_cache(maxsize=8192)
def _pairs(name: str) -> frozenset[str]:
    """Neighbouring letters, in either order. A slip parts two of them at most."""
    return frozenset(map("".join, map(sorted, pairwise(name))))


@lru_cache(maxsize=1024)
def _similar(name: str, candidates: tuple[str, ...]) -> Lots:
    head, wanted = _HEAD.match(name).end(), name.lower()  # type: ignore[union-attr]  # it matches the empty text too
    pairs, ranked = _pairs(wanted), []
    for candidate in candidates:
        most = min((max(len(name), len(candidate)) - head) // 3, _MOST_SLIPS)
        if abs(len(name) - len(candidate)) > most or candidate == name:
            continue
        other = candidate.lower()
        if len(pairs - _pairs(other)) <= 2 * most and _is_within(wanted, other, most):
            slips = next(count for count in range(most + 1) if _is_within(wanted, other, count))
            ranked.append((slips, sorted(wanted) != sorted(other), -common_prefix_length(name, candidate), candidate))
    return tuple(tuple(each[-1] for each in lot) for _, lot in groupby(sorted(set(ranked)), key=lambda each: each[:2]))


def similar(name: str, candidates: Iterable[str]) -> Lots:
    """Each may have one slip for every three characters after its sigil and dialect. Case does not count."""
    return _similar(name, tuple(candidates)) if len(name) <= _LONGEST_NAME else ()


def closest(name: str, candidates: Iterable[str]) -> str | None:
    return next((lot[0] for lot in similar(name, candidates)), None)


def _one_slip_from(name: str) -> Iterator[str]:
    for at in range(len(name) + 1):
        head, tail = name[:at], name[at:]
        yield head + tail[1:]
        yield head + tail[1::-1] + tail[2:]
        for letter in f"{ascii_lowercase}{digits}_":
            yield head + letter + tail
            yield head + letter + tail[1:]


def similar_in(name: str, tables: Sequence[Collection[str]], *, but: Collection[str] = ()) -> Lots:
    """Among the keys of tables of any size. In large ones it looks up each name that is one slip away."""
    if sum(map(len, tables)) <= _MOST_COMPARED:
        return similar(name, (key for table in tables for key in table if key not in but))
    near = set(_one_slip_from(name[:_LONGEST_NAME])).difference(but)
    return similar(name, (key for table in tables for key in near if key in table))
