"""Linear constraints on integers, solved by Fourier-Motzkin elimination. It may miss that there is no solution."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlir_lens.analysis.index_expressions import Sum, Term

_MOST_ROWS = 400
_GOAL = 0

_Row = tuple[dict[int, int], int]
"""The factor of each variable, and a constant."""


class Range(NamedTuple):
    """Both ends belong to it, and either may be infinite."""

    low: float
    high: float


class _Unsolvable(Exception):
    pass


def _plus(row: _Row, other: _Row, times: int, scale: int = 1) -> _Row:
    factors = {each: scale * row[0].get(each, 0) + times * other[0].get(each, 0) for each in row[0] | other[0]}
    return {each: factor for each, factor in factors.items() if factor}, scale * row[1] + times * other[1]


def _without_equations(equations: list[_Row], rows: list[_Row]) -> list[_Row]:
    """Where no factor is 1, a step of Euclid's algorithm makes them smaller."""
    while equations:
        factors, constant = equations[-1]
        common = math.gcd(*factors.values())
        if constant % common if common else constant:
            raise _Unsolvable
        if not factors:
            equations.pop()
            continue
        variable = min(factors, key=lambda each: abs(factors[each]))
        least = factors[variable]
        change = {each: factor // least for each, factor in factors.items()}, constant // least
        if abs(least) != common:
            del change[0][variable]
        for group in (equations, rows):
            group[:] = [_plus(row, change, -row[0][variable]) if variable in row[0] else row for row in group]
    return rows


def _tightened(rows: Iterable[_Row]) -> list[_Row]:
    least: dict[frozenset[tuple[int, int]], int] = {}
    for factors, constant in rows:
        if common := math.gcd(*factors.values()):
            key = frozenset((each, factor // common) for each, factor in factors.items())
            least[key] = min(constant // common, least.get(key, constant // common))
        elif constant < 0:
            raise _Unsolvable
    return [(dict(key), constant) for key, constant in least.items()]


def _projected(rows: list[_Row]) -> list[_Row]:
    """What they say about the goal alone."""
    while True:
        rows = _tightened(rows)
        signs = Counter((each, factor > 0) for row in rows for each, factor in row[0].items() if each != _GOAL)
        if not signs:
            return rows
        pairs, variable = min((signs[each, True] * signs[each, False], each) for each, _ in signs)
        lower, upper = ([row for row in rows if row[0].get(variable, 0) * sign > 0] for sign in (1, -1))
        rows = [row for row in rows if variable not in row[0]]
        if len(rows) + pairs <= _MOST_ROWS:
            rows += [_plus(low, high, low[0][variable], -high[0][variable]) for low in lower for high in upper]


def range_of(goal: Sum, zero: Sequence[Sum], not_negative: Sequence[Sum]) -> Range | None:
    """It holds each value that the goal has under these constraints. None if they contradict each other."""
    numbers: dict[Term, int] = {}

    def row(sum: Sum) -> _Row:
        return {numbers.setdefault(term, len(numbers) + 1): n for term, n in sum.factors.items()}, sum.constant

    named = [_plus(({_GOAL: sign}, 0), row(goal), -sign) for sign in (1, -1)]
    try:
        rows = _projected(_without_equations([*map(row, zero)], [*named, *map(row, not_negative)]))
    except _Unsolvable:
        return None
    low = max((-constant for factors, constant in rows if factors[_GOAL] > 0), default=-math.inf)
    high = min((constant for factors, constant in rows if factors[_GOAL] < 0), default=math.inf)
    return Range(low, high) if low <= high else None
