"""What a piece of work costs at one size and at ten times that."""

import cProfile
import gc
import time
from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.interpreter import deep_recursion

MOST_GROWTH = 13
_STEP = 6

Case = Callable[[int], Callable[[], object]]
"""It prepares an input of a size, and gives the work to measure."""


class Growth(NamedTuple):
    small: float
    large: float

    @property
    def factor(self) -> float:
        return self.large / max(self.small, 1e-9)


def _without_collector(measure, work):
    """The commands and the server keep it from visiting old objects too."""
    gc.disable()
    try:
        return measure(work)
    finally:
        gc.enable()


def _calls(work):
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def _milliseconds(work):
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def in_calls(case: Case, size: int) -> Growth:
    """Of Python's and of built-in functions. The count does not depend on the machine or its load."""
    with deep_recursion():
        case(2)()  # imports, and loads the dialects
        return Growth(*(_without_collector(_calls, case(each)) for each in (size, 10 * size)))


def projected(case: Case, size: int) -> Growth:
    """The calls by a parabola through three small sizes. That is quick, and shows a square term while it is small."""
    with deep_recursion():
        case(2)()
        first, second, third = (_without_collector(_calls, case(_STEP * each)) for each in (1, 2, 3))
    bend = max(third - 2 * second + first, 0) / 2

    def calls_at(steps):
        return first + (second - first) * (steps - 1) + bend * (steps - 1) * (steps - 2)

    return Growth(calls_at(size / _STEP), calls_at(10 * size / _STEP))


def in_milliseconds(case: Case, size: int) -> Growth:
    """Of CPU time. The small size is run three times, since its time is the less certain."""
    with deep_recursion():
        case(size)()
        small = sorted(_without_collector(_milliseconds, case(size)) for _ in range(3))[1]
        return Growth(small, _without_collector(_milliseconds, case(10 * size)))


MEASURES = {"projected": projected, "calls": in_calls, "time": in_milliseconds}
