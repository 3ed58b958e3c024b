"""Ten times the input may cost 13 times as much. `__main__.py` says how to run a part."""

from functools import partial

from tests.benchmarks.growth.cases import CASES
from tests.benchmarks.growth.editor import Refused
from tests.benchmarks.growth.measuring import MOST_GROWTH, in_milliseconds, projected
from tests.benchmarks.growth.shapes import SHAPES
from tests.benchmarks.growth.steps import MOST_MILLISECONDS, TEXTS, step_times
from tests.benchmarks.growth.subjects import subjects

SWEPT_SIZE = 40
"""Regions may be nested ten times as deep."""


def _is_chosen(name, words):
    return not words or any(word in name for word in words)


def _marked(growth):
    return f"{growth.factor:9.1f}{'!' if growth.factor > MOST_GROWTH else ' '}"


def growth(words=()):
    print(f"\n{'growth, in ms of CPU time':44}{'size':>8}{'at 1':>10}{'at 10':>10}{'factor':>9}")
    for name, (size, case) in CASES.items():
        if _is_chosen(name, words):
            found = in_milliseconds(case, size)
            print(f"  {name:42}{size:8}{found.small:10.1f}{found.large:10.1f}{_marked(found)}", flush=True)


def sweep(words=(), shapes=tuple(SHAPES), size=SWEPT_SIZE, measure=projected):
    """A dash stands for a refusal."""
    print(f"\n{f'growth from {size} to {10 * size}':60}", *(f"{shape:>9} " for shape in shapes), sep="")
    for name, case in subjects():
        if _is_chosen(name, words):
            print(f"  {name:58}", *(_cell(measure, partial(case, shape), size) for shape in shapes), sep="", flush=True)


def _cell(measure, case, size):
    try:
        return _marked(measure(case, size))
    except Refused:
        return f"{'-':>9} "


def waits(words=()):
    for name, lines in TEXTS.items():
        if _is_chosen(name, words):
            print(f"\n{name:44}{'p50 ms':>10}{'p99 ms':>10}{'most':>10}{'runs':>7}")
            for figure, times in step_times(lines()).items():
                p50, p99, most = (sorted(times)[min(int(len(times) * part), len(times) - 1)] for part in (0.5, 0.99, 1))
                mark = " !" * (most > MOST_MILLISECONDS)
                print(f"  {figure:42}{p50:10.1f}{p99:10.1f}{most:10.1f}{len(times):7}{mark}", flush=True)
