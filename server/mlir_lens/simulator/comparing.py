"""Finds the first difference between two runs of one program that rounding does not explain."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.rounding import MARGIN
from mlir_lens.simulator.running import Result, Simulation

_MOST_TRIALS = 12
_PRINTED_ADDRESS = re.compile(r"base@ = 0x[0-9a-f]+")
"""Of a memref. It depends on what was allocated before."""
_PRINTED_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")


class Difference(NamedTuple):
    message: str
    store: Operation | None = None


class Outcome(NamedTuple):
    results: list[Result]
    lines: list[str]


def outcome_of(simulation: Simulation) -> Outcome:
    """Runs it."""
    results = simulation.results()
    printed = sorted(simulation.run.printed, key=lambda each: each.order)
    return Outcome(results, _PRINTED_ADDRESS.sub("base@ = ...", "".join(each.text for each in printed)).splitlines())


def _are_alike(before: Array, after: Array, trials: Sequence[Array]) -> Array:
    """Each element may stray as far as it does itself in the trials."""
    runs = np.stack([before, *trials])
    if before.dtype.kind != "f":
        return np.asarray((runs.min(axis=0) <= after) & (after <= runs.max(axis=0)))
    runs, after = runs.astype(np.float64), after.astype(np.float64)
    distances = np.abs(runs - runs[0])
    reach = np.where(np.isfinite(distances), distances, 0).max(axis=0)
    is_seen = ((runs == after) | (np.isnan(runs) & np.isnan(after))).any(axis=0)
    return np.asarray(is_seen | (np.abs(after - runs[0]) <= MARGIN * reach))


def _in_result(before: Result, after: Result, trials: Sequence[Result]) -> Difference | None:
    others = [each.values for each in trials if each.values.shape == before.values.shape]
    differs = ~before.is_undefined & (after.is_undefined | ~_are_alike(before.values, after.values, others))
    if not differs.any():
        return None
    place = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
    found = "undefined" if after.is_undefined[place] else numbers.spell(after.values[place])
    name = before.name + (str(list(place)) if place else "")
    count = f" ({differs.sum()} of {differs.size} elements differ)" if place else ""
    return Difference(f"{name} is {found}, and was {numbers.spell(before.values[place])} before{count}", before.store)


def _print_alike(before: str, after: str, trials: Sequence[str]) -> bool:
    old, new, *others = (_PRINTED_NUMBER.split(line) for line in (before, after, *trials))
    others = [each for each in others if each[::2] == old[::2]]
    if new[::2] != old[::2]:
        return after in trials
    differing = [at for at in range(1, len(old), 2) if old[at] != new[at]]
    if any(all(each[at] == old[at] for each in others) for at in differing):
        return False
    first, second, *rest = (np.array([each[at] for at in differing], float) for each in (old, new, *others))
    return bool(_are_alike(first, second, rest).all())


def _differences(before: Outcome, after: Outcome, trials: Sequence[Outcome]) -> Iterator[Difference | None]:
    # A tensor that has become a buffer may be overwritten.
    names = {each.name for each in before.results}
    kept = [each for each in after.results if each.name in names] if after.results[len(names) :] else after.results
    for old, new, *others in zip(before.results, kept, *(each.results for each in trials), strict=True):
        yield _in_result(old, new, others)
    for expected, found, *lines in zip_longest(before.lines, after.lines, *(each.lines for each in trials)):
        if expected != found and not (expected and found and _print_alike(expected, found, [*filter(None, lines)])):
            was, now = ("nothing" if line is None else repr(line) for line in (expected, found))
            yield Difference(f"it prints {now}, and printed {was} before")


class Reference:
    """The run that others are compared with. What it leaves undefined may be anything in them."""

    def __init__(self, simulate: Callable[[int], Simulation]) -> None:
        """`simulate` takes the number of a trial of `Rounding`. Raises `Fault`."""
        simulation = simulate(0)
        self._outcome = outcome_of(simulation)
        self.launches = simulation.run.launches
        self._trials: list[Outcome] = []
        self._untried = map(simulate, range(1, _MOST_TRIALS + 1 if simulation.run.roundings.ops else 1))

    def first_difference(self, other: Outcome) -> Difference | None:
        """Trials are run only while there is a difference to explain."""
        while True:
            with np.errstate(all="ignore"):
                found = next(filter(None, _differences(self._outcome, other, self._trials)), None)
            if found is None or not self._add_trial():
                return found

    def _add_trial(self) -> bool:
        for simulation in self._untried:
            try:
                self._trials.append(outcome_of(simulation))
            except Fault:
                continue
            return True
        return False
