"""What the parts of an execution share."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from mlir_lens.analysis.accesses.events import Event
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.threads import Threads
from mlir_lens.analysis.accesses.values import Known
from mlir_lens.ir import Block, Region, Value

_Result = TypeVar("_Result")

Running = Generator[Event | None, None, _Result]
Pausing = Generator[None, None, _Result]
"""It yields where the caller may pause."""

_FOR_A_LOOP = ((3, 1200), (3, 400), (2, 150), (1, 50))
"""By its depth: after so many rounds and so much work, the rounds before its last are left out."""
_ROUNDS_THAT_TELL = 4
"""Two buffers that take turns are each used again by then."""


class OverBudget(Exception):
    pass


class Impossible(Exception):
    """The kernel asserts or states something that these sizes and arguments make false."""


class Budget:
    """It counts ops and not time, so that a text always gets the same verdict."""

    def __init__(self, work: int = 60_000) -> None:
        self.left = work
        self.patience = 1.0
        """It scales the work after which rounds of a loop are left out."""
        self.has_met_a_short_loop = False
        """One that ended before its rounds could race with each other."""

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget


class Reach(NamedTuple):
    """Who gets to a place."""

    threads: Threads
    is_certain: bool


class Runner(Protocol):
    plan: Plan
    budget: Budget
    values: dict[Value, Known]
    count: int
    """Of the threads."""
    loop_depth: int

    def run_region(self, region: Region, arguments: Sequence[Known] | None, reach: Reach) -> Running[list[Known]]: ...

    def run_block(self, block: Block, reach: Reach) -> Running[None]: ...

    def bind(self, names: Sequence[Value], values: Sequence[Known]) -> None: ...


class Rounds:
    """Counts those of a loop that is running."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self.done = runner, 0
        self._fewest, work = _FOR_A_LOOP[min(runner.loop_depth, len(_FOR_A_LOOP) - 1)]
        self._enough = runner.budget.left - work * runner.budget.patience

    def __enter__(self) -> "Rounds":
        self._runner.loop_depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.loop_depth -= 1
        self._runner.budget.has_met_a_short_loop |= self.done < _ROUNDS_THAT_TELL and not self.are_enough

    @property
    def are_enough(self) -> bool:
        return self.done >= self._fewest and self._runner.budget.left < self._enough
