"""race: two threads access one place, one of them writes, and nothing orders them."""

from collections.abc import Iterator

from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import is_function
from mlir_lens.checks.gpu.analyses import Analyses
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.races.screening import launch_facts, may_race
from mlir_lens.importing import in_steps
from mlir_lens.interfaces.kernels import Launch, launches_its_body
from mlir_lens.ir import Operation

CODE = "race"

_MOST_LAUNCHES = 4
"""So many different launches of one kernel are looked at in a function."""


def may_start_threads(op: Operation) -> bool:
    """It goes by the op's kind alone."""
    return is_function(op) or Launch.of(op.kind) is not None


def _is_new(kernel: Operation, launch: Operation, analyses: Analyses) -> bool:
    keys = [(CODE, kernel, number) for number in range(_MOST_LAUNCHES)]
    free = next((key for key in keys if key not in analyses.reported), None)
    if free is None or (facts := (CODE, kernel, launch_facts(launch))) in analyses.reported:
        return False
    analyses.reported.update((free, facts))
    return True


def threads_do_not_race(op: Operation, analyses: Analyses) -> Iterator[Hazard | None]:
    """A kernel that its file launches is judged at each launch, with what that gives it."""
    program = analyses.program
    launch = None if is_function(op) or launches_its_body(op) else op
    kernel = program.callee(launch) if launch else op
    if kernel is None or not kernel.regions[0].blocks or (launch and not _is_new(kernel, launch, analyses)):
        return
    if may_race(kernel, launch, program) and (launch or launches_its_body(op) or is_kernel(op, program)):
        yield from () if program.is_thorough else in_steps(f"{__name__}.reporting")
        from mlir_lens.checks.gpu.races.reporting import races_of  # most files never need the analysis

        yield from races_of(kernel, launch, analyses)
