"""What the shape of a kernel's control flow tells about the threads that reach an op."""

from collections.abc import Iterable

from mlir_lens.dialects.gpu.functions import is_kernel
from mlir_lens.ir import Block, Operation


def _successors(block: Block) -> Iterable[Block]:
    return block.last.successors if block.last else ()


def reachable(starts: Iterable[Block], *, avoiding: Block | None = None) -> set[Block]:
    found: set[Block] = set()
    pending = list(starts)
    while pending:
        if (block := pending.pop()) is not avoiding and block not in found:
            found.add(block)
            pending += _successors(block)
    return found


def is_in_a_loop(block: Block) -> bool:
    """One that is made of branches."""
    assert block.region
    return block is not block.region.entry and block in reachable(_successors(block))


def is_run_by_all(op: Operation) -> bool:
    """Whether it says so itself, or every thread of its kernel runs it exactly once."""
    if "uniform" in op.attributes:
        return True
    owner, block = op.parent, op.block
    if not (owner and block and (owner.name == "gpu.launch" or is_kernel(owner))):
        return False
    around = reachable([owner.regions[0].entry], avoiding=block)
    return all(map(_successors, around)) and not is_in_a_loop(block)
