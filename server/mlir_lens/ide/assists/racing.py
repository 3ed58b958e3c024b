"""An assist that would leave a kernel with a race is refused."""

from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.races import Finding, finished, races_in
from mlir_lens.analysis.accesses.setups import subgroup_sizes_for, usage_of
from mlir_lens.analysis.accesses.witnesses import describe_race
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError


def _race(kernel: Operation, original: Operation, chips: ChipChoice) -> Finding | None:
    """Code that an assist adds may read every id, which is no evidence of how the kernel is run."""
    sizes = subgroup_sizes_for(targets_at(original, chips))
    found = finished(races_in(Plan(Program(), kernel), sizes, usage=usage_of(Plan(Program(), original))))
    return found[0] if found else None


def require_no_race(kernel: Operation, chips: ChipChoice, original: Operation | None = None) -> None:
    """For a kernel or a launch that an assist has made. It is not blamed where the `original` has a race already."""
    if (finding := _race(kernel, original or kernel, chips)) and not (original and _race(original, original, chips)):
        raise PassError(finding.race.later.touch.op, f"the threads would race: {describe_race(finding)}")
