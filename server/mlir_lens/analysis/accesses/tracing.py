"""The accesses and barriers of one block of a kernel.

    trace = Trace(Plan(program, kernel), usual_setup(block, grid, subgroup_size))
    for event in trace.events():
        if isinstance(event, Touch) and event.buffer and event.buffer.space is MemorySpace.WORKGROUP:
            offsets = event.offsets()
    if not trace.is_complete: ...

A plan serves any number of traces. `setups.py` says what the text states about the sizes.
"""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.analysis.accesses.events import Event
from mlir_lens.analysis.accesses.execution import Execution
from mlir_lens.analysis.accesses.inputs import Guess, Inputs, Setup, Triple
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.running import Budget, Impossible, OverBudget
from mlir_lens.ir import Operation

_SMALLEST_GUESS = 64


def usual_setup(block: Triple, grid: Triple, subgroup_size: int, launch: Operation | None = None) -> Setup:
    """What the text leaves open, an integer or a size, is large enough to give each thread an element."""
    number = max(_SMALLEST_GUESS, *(threads * blocks for threads, blocks in zip(block, grid, strict=True)))
    return Setup(block, grid, subgroup_size, Guess(number, number), launch)


class Trace:
    def __init__(
        self, plan: Plan, setup: Setup, budget: Budget | None = None, added_barrier: Operation | None = None
    ) -> None:
        self.plan, self.setup, self.budget, self._added_barrier = plan, setup, budget or Budget(), added_barrier
        self.inputs = Inputs(plan, setup.guess, setup.launch)
        self.is_complete = True
        """False once a block has stopped early: for the budget, for broken text, or as it cannot run like this."""

    @property
    def is_over_budget(self) -> bool:
        return self.budget.left < 0

    def events(self, block_id: Triple = (0, 0, 0)) -> Iterator[Event | None]:
        """None marks a moment at which the caller may pause. All blocks share the buffers and the budget."""
        try:
            yield from Execution(
                self.plan, self.setup, self.inputs, block_id, self.budget, self._added_barrier
            ).events()
        except (OverBudget, Impossible, ir.Unknowable):
            self.is_complete = False
