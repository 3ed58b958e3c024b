"""Proof that all threads reach an op, which a pass needs. `Uniformity.reach` has the evidence that they do not."""

from mlir_lens.analysis.control_flow import ControlFlow
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.ir import Operation


def is_run_by_all(op: Operation) -> bool:
    """Whether it says so itself, or every thread of its kernel runs it exactly once, whatever the values are."""
    if "uniform" in op.attributes:
        return True
    owner, block = op.parent, op.block
    if not (owner and block and (launches_its_body(owner) or is_kernel(owner))):
        return False
    return block is owner.regions[0].entry or ControlFlow(owner.regions[0], counts_traps=True).always_runs_once(block)
