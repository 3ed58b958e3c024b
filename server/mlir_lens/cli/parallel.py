"""Runs a function over many inputs on every core, and shows how far it is."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO, TypeVar

from mlir_lens.interpreter import prepare_own_process
from mlir_lens.ir.plugins import PluginFault, collecting_faults

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")

_MOST_WORKERS_ON_WINDOWS = 61
_BAR_WIDTH = 30
_SECONDS_BETWEEN_DRAWS = 0.1


def most_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else cores


_work: Callable[[Any], Any]
"""Only in a worker process. It is sent once, so that what it learns from one input serves the next."""


def _start_worker(work: Callable[[Any], Any]) -> None:
    import signal  # start-up time counts

    global _work
    _work = work
    prepare_own_process()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback


def _do_work(input: Any) -> tuple[Any, list[PluginFault]]:
    with collecting_faults() as faults:
        return _work(input), faults


def _until_a_crash(
    work: Callable[[_Input], _Output], inputs: Sequence[_Input], workers: int
) -> Iterator[tuple[_Output, list[PluginFault]]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor  # slow to import

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work,))
    try:
        yield from pool.map(_do_work, inputs)
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def in_processes(
    work: Callable[[_Input], _Output],
    inputs: Sequence[_Input],
    workers: int,
    crashed: Callable[[_Input], _Output],
    tell: Callable[[PluginFault], None],
) -> Iterator[_Output]:
    """In the order of the inputs. `crashed` gives the result for one that kills its process."""
    named = set()
    for output, faults in _past_crashes(work, inputs, workers, crashed):
        for fault in faults:
            if fault.plugin not in named:
                named.add(fault.plugin)
                tell(fault)
        yield output


def _past_crashes(
    work: Callable[[_Input], _Output], inputs: Sequence[_Input], workers: int, crashed: Callable[[_Input], _Output]
) -> Iterator[tuple[_Output, list[PluginFault]]]:
    done = 0
    while done < len(inputs):
        for result in _until_a_crash(work, inputs[done:], workers):
            done += 1
            yield result
        if done < len(inputs):  # any of those in progress may be the cause, so the first runs alone
            yield from list(_until_a_crash(work, inputs[done : done + 1], 1)) or [(crashed(inputs[done]), [])]
            done += 1


class ProgressBar:
    """On a terminal only, and not for work that is over at once."""

    def __init__(self, total: int, stream: TextIO, unit: str = "files") -> None:
        self._total, self._stream, self._unit = total, stream, unit
        self._is_wanted = total > 1 and stream.isatty()
        self._drawn_at = time.monotonic()
        self._width = 0

    def show(self, done: int) -> None:
        if self._is_wanted and time.monotonic() - self._drawn_at >= _SECONDS_BETWEEN_DRAWS:
            text = f"[{'#' * (_BAR_WIDTH * done // self._total):{_BAR_WIDTH}}] {done}/{self._total} {self._unit}"
            self._drawn_at, self._width = time.monotonic(), len(text)
            print(f"\r{text}", end="", file=self._stream, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=self._stream, flush=True)
            self._width = 0
