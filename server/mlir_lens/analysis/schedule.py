"""The order in which a region's blocks run, which decides where lanes that have diverged meet again.

Blocks come in topological order, with each loop as one entry that repeats until no lane is left in it. A block
therefore waits for every lane that can still reach it in this iteration: lanes meet at the post-dominator of their
branch at the latest, and earlier where only an early return keeps a block from being that.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mlir_lens.analysis.control_flow import closure
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import postorder, successors_of


class Step(NamedTuple):
    block: Block
    ops: Sequence[Operation]
    terminator: Operation | None
    kept: Sequence[Value]
    """The values of a loop's block that lanes which have left the loop may still need."""


class Loop(NamedTuple):
    blocks: frozenset[Block]
    body: Sequence["Step | Loop"]


def _step(block: Block, *, repeats: bool) -> Step:
    ops = block.ops
    values = [*block.arguments, *(result for op in ops for result in op.results)] if repeats else []
    kept = [value for value in values if any(user.block is not block for user in value.users)]
    if ops and ops[-1].has_trait("IsTerminator"):
        return Step(block, ops[:-1], ops[-1], kept)
    return Step(block, ops, None, kept)


def rest_of_block(op: Operation, *, has_run: bool) -> Step:
    assert op.block
    step = _step(op.block, repeats=False)
    return step._replace(ops=step.ops[step.ops.index(op) + has_run :])


def _ordered(
    blocks: Sequence[Block], predecessors: Mapping[Block, list[Block]], *, repeats: bool
) -> Iterator[Step | Loop]:
    """Kosaraju's strongly connected components, of blocks in reverse postorder."""
    left = set(blocks)
    for header in blocks:
        if header not in left:
            continue
        component = set(closure([header], lambda block: left.intersection(predecessors[block])))
        left.difference_update(component)
        if len(component) == 1 and header not in predecessors[header]:
            yield _step(header, repeats=repeats)
        else:
            inner = [block for block in blocks if block in component and block is not header]
            body = [_step(header, repeats=True), *_ordered(inner, predecessors, repeats=True)]
            yield Loop(frozenset(component), body)


def schedule_of(region: Region) -> list[Step | Loop]:
    blocks = postorder(region.entry)[::-1]
    predecessors = defaultdict(list)
    for block in blocks:
        for target in successors_of(block):
            predecessors[target].append(block)
    return list(_ordered(blocks, predecessors, repeats=False))
