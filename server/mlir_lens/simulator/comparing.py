"""Finds the first difference between two runs of one program."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.running import Result
from mlir_lens.simulator.state import Run

_ROUNDINGS_ALLOWED = 8


class Difference(NamedTuple):
    message: str
    store: Operation | None = None


def _are_alike(before: Array, after: Array, rounding: float) -> Array:
    """Floats must be equal, unless an op was run that may round as it likes."""
    if before.dtype.kind != "f":
        return np.asarray(before == after)
    before, after = before.astype(np.float64), after.astype(np.float64)
    scale = np.abs(before[np.isfinite(before)]).max(initial=1)
    return np.asarray(np.isclose(before, after, rtol=0, atol=_ROUNDINGS_ALLOWED * rounding * scale, equal_nan=True))


def _in_results(before: Result, after: Result, rounding: float) -> Difference | None:
    with np.errstate(all="ignore"):
        differs = ~before.is_undefined & (after.is_undefined | ~_are_alike(before.values, after.values, rounding))
    if not differs.any():
        return None
    place = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
    found = "undefined" if after.is_undefined[place] else numbers.spell(after.values[place])
    name = before.name + (str(list(place)) if place else "")
    count = f" ({differs.sum()} of {differs.size} elements differ)" if place else ""
    return Difference(f"{name} is {found}, and was {numbers.spell(before.values[place])} before{count}", before.store)


def _lines(run: Run) -> list[str]:
    return "".join(each.text for each in sorted(run.printed, key=lambda each: each.order)).splitlines()


def first_difference(run: Run, results: Sequence[Result], other: Run, others: Sequence[Result]) -> Difference | None:
    """What the first run leaves undefined may be anything in the other."""
    for before, after in zip(results, others, strict=True):
        if difference := _in_results(before, after, run.rounding):
            return difference
    for expected, found in zip_longest(_lines(run), _lines(other)):
        if expected != found:
            was, now = ("nothing" if line is None else repr(line) for line in (expected, found))
            return Difference(f"it prints {now}, and printed {was} before")
    return None
