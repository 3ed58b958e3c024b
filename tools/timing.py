"""Samples of times."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Times(defaultdict[str, list[float]]):
    """The samples of each figure, in milliseconds."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, figure: str, *, since: float) -> None:
        self[figure].append((time.perf_counter() - since) * 1000)

    @contextmanager
    def of(self, figure: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.add(figure, since=start)
