"""A log of passes holds one kernel many times over, in dumps that differ elsewhere. It is examined only once."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

from mlir_lens.analysis.accesses.races import MOST_OPS
from mlir_lens.analysis.program import Program, is_function, is_unit
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, context_of

_KERNELS_KEPT = 16


@dataclass
class Verdict:
    is_free_of_races: bool = False


@memoized(_KERNELS_KEPT)
def _verdict_of(context: Context, description: Hashable) -> Verdict:
    return Verdict()


def _is_defined_function(op: Operation) -> bool:
    return is_function(op) and any(region.raw_blocks for region in op.regions)


def _description(ops: Sequence[Operation], program: Program) -> Hashable:
    """All but their names and locations. Values and blocks are numbered as they are met."""
    numbers: dict[Value | Block | None, int] = {}
    parts: list[Hashable] = []
    for op in ops:
        parts += op.kind, program.is_valid(op), len(op.operands), len(op.results), *op.attributes.items()
        parts.append(numbers.setdefault(op.block, len(numbers)))
        for value in op.operands + op.results:
            parts += numbers.setdefault(value.defined, len(numbers)), value.type
        for block in op.successors:
            parts.append(numbers.setdefault(block, len(numbers)))
        for region in op.regions:
            parts.append("region")
            for block in region.raw_blocks:
                parts += "block", numbers.setdefault(block, len(numbers))
                for value in block.raw_arguments:
                    parts += numbers.setdefault(value, len(numbers)), value.type
    return tuple(parts)


def shared_verdict(kernel: Operation, subgroup_sizes: Sequence[int], program: Program) -> Verdict:
    """A kernel that is the one function of its module shares it with those of equal modules.

    The module holds all that the kernel can name. Describing it cannot pause, so no editor does that.
    """
    module = kernel.raw_parent
    if not program.is_thorough or module is None or not module.has_trait("SymbolTable"):
        return Verdict()
    if program.ops_that(module, _is_defined_function) != [kernel]:
        return Verdict()
    if len(ops := list(islice(module.walk(), MOST_OPS + 1))) > MOST_OPS:
        return Verdict()
    program.reads.update(op for op in ops if is_unit(op))
    around = tuple((each.kind, *each.attributes.items()) for each in kernel.ancestors())
    return _verdict_of(context_of(kernel), (tuple(subgroup_sizes), around, _description(ops, program)))
