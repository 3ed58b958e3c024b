"""What the targets share in lowering the barriers of MLIR 23."""

from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.sealing import of_release

SCOPED_BARRIER = of_release(23, "gpu.barrier")


def scope_of(barrier: Operation, *supported: str) -> str:
    """Its `memfence` may be ignored, since a barrier that fences all memory keeps every promise that it makes."""
    if barrier.operands:
        raise Refusal("mlir-lens has no lowering of named barriers")
    if (scope := barrier.enum("scope") or "workgroup") not in supported:
        raise Refusal(f"there is no lowering of a barrier for a {scope} for this target")
    return scope
