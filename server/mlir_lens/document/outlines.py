"""An op's outline is its form with those of its terminators, or for a terminator that of its parent.

The rules of most loops, branches and yields read no more than that, so one verdict serves all ops of one outline.
"""

from collections.abc import Hashable

from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.verifier.structure import has_plain_operands
from mlir_lens.verifier.verify import is_plainly_placed


class Outline:
    def __init__(self, shape: list[object], parts: list[Hashable]) -> None:
        self.shape = shape
        """Equal for ops of one form that no rule can tell apart by reading `parts`."""
        self.parts = parts


def outline_of(op: Operation) -> Outline | None:
    """None for an op that is not plain enough to have one."""
    if op.regions:
        return _of_owner(op) if is_plainly_placed(op) else None
    return _of_terminator(op) if op.raw_next is None and has_plain_operands(op) else None


def _of_owner(op: Operation) -> Outline | None:
    shape: list[object] = []
    parts: list[Hashable] = []
    values = [*op.operands, *op.results]
    for region in op.regions:
        parts.append(region)
        if not region.raw_blocks:
            shape.append(None)
            continue
        block = region.raw_blocks[0]
        if (
            len(region.raw_blocks) > 1
            or block.name
            or (last := block.raw_last) is None
            or last.regions
            or last.successors
        ):
            return None
        shape += (last.origin.form if type(last.origin) is OpItem else last.kind, last is block.raw_first)
        parts += (block, (block, "arguments"), last)
        values += block.raw_arguments + last.operands
    return Outline(shape, parts) if len(set(values)) == len(values) else None  # a rule may compare values


def _of_terminator(op: Operation) -> Outline | None:
    region = op.block and op.block.region
    parent = region and region.raw_parent
    if not (region and parent and type(parent.origin) is OpItem) or op.successors or not op.has_trait("IsTerminator"):
        return None
    values = op.operands + parent.operands + parent.results
    shape: list[object] = [parent.origin.form, parent.regions.index(region), op.raw_previous is None]
    return Outline(shape, [parent, op.block]) if len(set(values)) == len(values) else None
