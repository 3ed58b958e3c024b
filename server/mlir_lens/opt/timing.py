"""The report of `--mlir-timing`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mlir_lens.ir import Operation
    from mlir_lens.passes.pipeline import Step

_RULE = f"==={'-' * 73}==="


class Timer:
    def __init__(self) -> None:
        self._start = perf_counter()
        self._rows: dict[tuple[str, ...], float] = {}
        """By the titles that lead to a row. A title may end in a NUL and whatever tells it from its namesakes."""

    def add(self, path: tuple[str, ...], seconds: float) -> None:
        for depth in range(1, len(path) + 1):
            self._rows[path[:depth]] = self._rows.get(path[:depth], 0) + seconds

    @contextmanager
    def timing(self, title: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.add((title,), perf_counter() - start)

    def report(self) -> str:
        total, places = perf_counter() - self._start, {path: at for at, path in enumerate(self._rows)}
        paths = sorted(self._rows, key=lambda path: [places[path[: depth + 1]] for depth in range(len(path))])
        rows = [("  " * (len(path) - 1) + path[-1].partition("\0")[0], self._rows[path]) for path in paths]
        rows += [("Rest", total - sum(self._rows[path] for path in paths if len(path) == 1)), ("Total", total)]
        heading = [
            _RULE,
            f"{'':25}... Execution time report ...",
            _RULE,
            f"  Total Execution Time: {total:.4f} seconds",
        ]
        lines = (f"  {seconds:8.4f} ({100 * seconds / total:5.1f}%)  {title}" for title, seconds in rows)
        return "\n".join([*heading, "", "  ----Wall Time----  ----Name----", *lines])


class PassTimer:
    """Watches the steps of one program."""

    def __init__(self, timer: Timer, steps: "list[Step]", title_of: "Callable[[Step], str]") -> None:
        from mlir_lens.passes.invocations import op_of
        from mlir_lens.passes.pipeline import in_groups

        self._timer, self._start, self._paths = timer, 0.0, {}
        for number, group in enumerate(in_groups(steps)):
            for at, step in enumerate(group):
                levels = (f"'{op_of(level)}' Pipeline\0{number}" for level in step.nesting)
                self._paths[id(step)] = (*levels, f"{title_of(step)}\0{number}.{at}")

    def starts(self, step: "Step", op: "Operation") -> None:
        self._start = perf_counter()

    def ends(self, step: "Step", op: "Operation", *, has_failed: bool) -> None:
        self._timer.add(self._paths[id(step)], perf_counter() - self._start)
