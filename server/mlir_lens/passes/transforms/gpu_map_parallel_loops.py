"""Says which processor each dimension of a nest of `scf.parallel` loops is to run on."""

from dataclasses import dataclass
from enum import StrEnum

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of

LOOP = "scf.parallel"
MAPPING = "mapping"
SEQUENTIAL = "sequential"
_LEVELS = ("block", "thread")


class Policy(StrEnum):
    """Which of a loop's first three dimensions gets x."""

    OUTERMOST_FIRST = "outermost-first"
    INNERMOST_FIRST = "innermost-first"


@dataclass(frozen=True)
class Options:
    mapping_policy: Policy = Policy.OUTERMOST_FIRST


@defines_pass("gpu-map-parallel-loops", anchor="func.func", options=Options)
def map_parallel_loops(function: Operation, options: Options) -> None:
    """Mark outermost scf.parallel loops to run on blocks, and those directly inside them on threads."""
    for op in function.walk():
        if op.name == LOOP and op.enclosing(LOOP) is None:
            map_nest(op, options.mapping_policy)


def map_nest(loop: Operation, policy: Policy, depth: int = 0) -> None:
    """A loop that has a mapping stays as it is, and so do those inside it."""
    if MAPPING in loop.attributes or loop.is_opaque:
        return
    count = len(loop.operand_group("step"))
    processors = [f"{_LEVELS[depth]}_{axis}" for axis in "xyz"[:count]] if depth < len(_LEVELS) else []
    if policy is Policy.INNERMOST_FIRST:
        processors.reverse()
    processors += [SEQUENTIAL] * (count - len(processors))
    same = ir.AffineMapAttr.identity(1)
    mapping = (context_of(loop).make("#gpu.loop_dim_map", (processor, same, same)) for processor in processors)
    loop.set_attribute(MAPPING, ir.ArrayAttr(tuple(mapping)))
    for op in loop.regions[0].entry.ops:
        if op.name == LOOP:
            map_nest(op, policy, depth + 1)
