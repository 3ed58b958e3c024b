"""Whether the silence of the warning `race` means only that a kernel is too large for it."""

from mlir_lens.analysis.accesses.races import Search, finished
from mlir_lens.analysis.accesses.setups import subgroup_sizes_for
from mlir_lens.checks.gpu.races.screening import MOST_ACCESSES, bears_on_races, may_race
from mlir_lens.ide.costs.kernels import Kernel
from mlir_lens.ir import Operation


def _runs_out(kernel: Kernel, launch: Operation | None) -> bool:
    if not may_race(kernel.op, launch, kernel.plan.program):
        return False
    search = Search(kernel.plan, subgroup_sizes_for(kernel.targets)[0], launch)
    return not finished(search.prepare()) or (not finished(search.races()) and search.budget.left < 0)


def is_too_large_for_races(kernel: Kernel) -> bool:
    has_too_many = len(kernel.plan.program.ops_that(kernel.op, bears_on_races)) > MOST_ACCESSES
    return has_too_many or any(_runs_out(kernel, launch.op) for launch in kernel.launches)
