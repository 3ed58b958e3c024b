"""The settings of Python that we need. Importing changes none, and only a process of our own keeps them."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_RECURSION_LIMIT = 30_000
"""For input at the limits of `syntax/limits.py`: a region takes about twenty frames."""
_YOUNG_OBJECTS = 100_000
"""With Python's default, starting up and reading a large file spend much of their time in the cycle collector."""
_OBJECTS_IN_A_BUILD = 2_000_000

_lock = threading.Lock()
_earlier_limits: list[int] = []
"""One for each call in progress. All threads share one limit, so the last call to end restores the first's."""


def prepare_own_process() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    gc.set_threshold(_YOUNG_OBJECTS)


@contextmanager
def few_collections() -> Iterator[None]:
    """For work whose objects nearly all stay alive, so that the cycle collector would search them in vain."""
    earlier = gc.get_threshold()
    gc.set_threshold(_OBJECTS_IN_A_BUILD)
    try:
        yield
    finally:
        gc.freeze()  # with the next line, this makes them old without a search
        gc.unfreeze()
        gc.set_threshold(*earlier)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """For a call from somebody else's program."""
    with _lock:
        _earlier_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_earlier_limits[-1], _RECURSION_LIMIT))
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_earlier_limits.pop())


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `TimeoutError`, also out of a regular expression. It needs a timer signal and the main thread."""

    import signal  # start-up time counts

    def expire(*_: object) -> None:
        raise TimeoutError

    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
