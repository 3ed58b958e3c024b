"""What no single op shows: blocks that are never reached, and values that only feed each other."""

from mlir_lens.analysis.control_flow import closure
from mlir_lens.analysis.effects import must_run
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import control_flow_changed, is_reachable
from mlir_lens.passes.edges import Edge, edges_of, editable_edges, erase_blocks


def regions_with_branches(root: Operation) -> list[Region]:
    """Those in which it is known where each block leads."""
    return [
        region
        for op in root.walk()
        for region in op.regions
        if len(region.blocks) > 1 and not any(block.last and block.last.is_opaque for block in region.blocks)
    ]


def erase_unreachable_blocks(region: Region) -> bool:
    control_flow_changed(region)
    return erase_blocks(region, {block for block in region.blocks if not is_reachable(block)})


def erase_dead_values(region: Region) -> bool:
    """The ops and block arguments that nothing with an effect depends on, such as a counter that is never read."""
    incoming = editable_edges(region)
    ops = [op for block in region.blocks for op in block.ops]
    live = _live(ops, incoming)
    dead_ops = [op for op in ops if op not in live]
    for op in dead_ops:
        op.erase()
    narrowed = [block for block in incoming if not live.issuperset(block.arguments)]
    for block in narrowed:
        kept = [argument for argument in block.arguments if argument in live]
        for edge in incoming[block]:
            passed = edge.passed
            edge.redirect(block, [passed[argument.index] for argument in kept])
        block.set_arguments(kept)
    return bool(dead_ops or narrowed)


def _live(ops: list[Operation], incoming: dict[Block, list[Edge]]) -> set[Operation | Value]:
    def sources(each: Operation | Value) -> list[Operation | Value]:
        if isinstance(each, Operation):
            return [value.defined for value in _needed_by(each, incoming)]
        if isinstance(owner := each.raw_owner, Block):
            return [edge.passed[each.index].defined for edge in incoming.get(owner, ())]
        return [owner] if owner and owner in own else []

    own = set(ops)
    roots: list[Operation | Value] = [op for op in ops if op.is_opaque or must_run(op)]
    return set(closure(roots, sources))


def _needed_by(op: Operation, incoming: dict[Block, list[Edge]]) -> list[Value]:
    """Without what it passes to blocks whose arguments can be dropped."""
    edges = edges_of(op)
    if not edges or not edges[0].is_editable:
        return [operand for inner in op.walk() for operand in inner.operands]
    deciding = op.operands[: len(op.operands) - sum(len(edge.target.arguments) for edge in edges)]
    return [*deciding, *(value for edge in edges if edge.target not in incoming for value in edge.passed)]
