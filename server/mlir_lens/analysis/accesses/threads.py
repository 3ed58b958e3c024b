"""Numbers that differ among the threads of a block, and sets of those threads.

Such a number is a pattern plus a base. A loop mostly changes only the base, so that what has been worked out for a
pattern serves each round, each block, and each kernel that is like this one.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

CACHED = 512
"""How many results each cache of patterns keeps."""

Threads = int
"""A bit for each thread, by its number in the block. x counts fastest."""


class Pattern:
    """A number for each thread, of which the first is 0. It is compared by identity, for speed."""

    __slots__ = ("high", "low", "numbers")

    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.numbers, self.low, self.high = numbers, min(numbers), max(numbers)


class PerThread(NamedTuple):
    pattern: Pattern
    base: int


Number = int | PerThread
"""An `int` is the same for all threads."""

_shared_pattern = lru_cache(CACHED)(Pattern)


def per_thread(numbers: Iterable[int]) -> Number:
    listed = tuple(numbers)
    base = listed[0]
    pattern = _shared_pattern(tuple([each - base for each in listed]) if base else listed)
    return base if pattern.low == pattern.high else PerThread(pattern, base)


def listed(number: Number, count: int) -> Sequence[int]:
    """For each of `count` threads."""
    if isinstance(number, int):
        return (number,) * count
    pattern, base = number
    return [each + base for each in pattern.numbers] if base else pattern.numbers


def in_thread(number: Number, thread: int) -> int:
    return number if isinstance(number, int) else number.pattern.numbers[thread] + number.base


def extremes(number: Number) -> tuple[int, int]:
    if isinstance(number, int):
        return number, number
    return number.pattern.low + number.base, number.pattern.high + number.base


@lru_cache(CACHED)
def _extremes_among(pattern: Pattern, threads: Threads) -> tuple[int, int]:
    numbers = [pattern.numbers[thread] for thread in members(threads)]
    return min(numbers), max(numbers)


def extremes_among(number: Number, threads: Threads) -> tuple[int, int]:
    """There must be some threads."""
    if isinstance(number, int):
        return number, number
    low, high = _extremes_among(number.pattern, threads)
    return low + number.base, high + number.base


def all_of(count: int) -> Threads:
    return (1 << count) - 1


@lru_cache(CACHED)
def members(threads: Threads) -> tuple[int, ...]:
    return tuple(compress(range(threads.bit_length()), map(int, reversed(f"{threads:b}"))))


@lru_cache(CACHED)
def _not_zero(number: PerThread) -> Threads:
    return int("".join(["0" if each == -number.base else "1" for each in reversed(number.pattern.numbers)]), 2)


def where(condition: Number, among: Threads) -> Threads:
    """Those for which it is not zero."""
    if isinstance(condition, int):
        return among if condition else 0
    return among & _not_zero(condition)


@lru_cache(CACHED)
def replaced(number: Number, threads: Threads, other: Number, count: int) -> Number:
    """`other` in these threads, and `number` in the rest."""
    numbers, others = list(listed(number, count)), listed(other, count)
    for thread in members(threads):
        numbers[thread] = others[thread]
    return per_thread(numbers)


def coordinates(number: int, sizes: Sequence[int]) -> tuple[int, int, int]:
    """Of a thread in its block."""
    return number % sizes[0], number // sizes[0] % sizes[1], number // (sizes[0] * sizes[1])
