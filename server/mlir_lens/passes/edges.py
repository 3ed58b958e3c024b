"""The edges between blocks, and the values that they pass."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import control_flow_changed
from mlir_lens.ir.kinds import OPERAND_SEGMENTS

_JUMPS = ("cf.br", "llvm.br", "spirv.Branch")
_FORKS = ("cf.cond_br", "llvm.cond_br", "spirv.BranchConditional")
_SWITCHES = ("cf.switch", "llvm.switch")
_CASE_SEGMENTS = "case_operand_segments"


class Edge(NamedTuple):
    branch: Operation
    side: int
    """Which of its successors."""

    @property
    def target(self) -> Block:
        return self.branch.successors[self.side]

    @property
    def is_editable(self) -> bool:
        """Only then is it known what it passes."""
        return self.branch.name in (*_JUMPS, *_FORKS, *_SWITCHES) and not self.branch.is_opaque

    def _groups(self) -> list[Sequence[Value]]:
        """The branch's operands. The last groups are those of its successors."""
        branch = self.branch
        groups: list[Sequence[Value]] = [branch.operand_group(name) for name in branch.kind.operands.index]
        if branch.name in _SWITCHES:
            groups[-1:] = branch.nested_operands("caseOperands", _CASE_SEGMENTS)
        return groups

    @property
    def passed(self) -> Sequence[Value]:
        return self._groups()[self.side - len(self.branch.successors)]

    def redirect(self, target: Block, passed: Sequence[Value]) -> None:
        branch, groups = self.branch, self._groups()
        groups[self.side - len(branch.successors)] = passed
        branch.set_operands(value for group in groups for value in group)
        branch.successors = tuple(target if at == self.side else old for at, old in enumerate(branch.successors))
        sizes = list(map(len, groups))
        if branch.name in _SWITCHES:
            branch.set_attribute(_CASE_SEGMENTS, ir.i32_array(sizes[2:]))
            sizes[2:] = [sum(sizes[2:])]
        if branch.name not in _JUMPS:
            branch.set_attribute(OPERAND_SEGMENTS, ir.i32_array(sizes))
        if target.region:
            control_flow_changed(target.region)


def edges_of(branch: Operation) -> list[Edge]:
    return [Edge(branch, side) for side in range(len(branch.successors))]


def edges_by_target(region: Region) -> dict[Block, list[Edge]]:
    """Blocks that nothing leads to are left out."""
    edges = defaultdict(list)
    for block in region.blocks:
        for edge in edges_of(block.last) if block.last else ():
            edges[edge.target].append(edge)
    return dict(edges)


def without(values: Sequence[Value], positions: Collection[int]) -> list[Value]:
    return [value for at, value in enumerate(values) if at not in positions]


def editable_edges(region: Region) -> dict[Block, list[Edge]]:
    """By the block that they lead to, for those whose edges can all be changed."""
    edges = edges_by_target(region)
    return {block: found for block, found in edges.items() if all(edge.is_editable for edge in found)}


def erase_blocks(region: Region, blocks: set[Block]) -> bool:
    """Whether there were any."""
    for block in blocks:
        for op in block.ops:
            op.erase()
    if blocks:
        region.set_blocks(block for block in region.blocks if block not in blocks)
    return bool(blocks)
