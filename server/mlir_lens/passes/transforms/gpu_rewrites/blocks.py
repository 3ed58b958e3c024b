"""What mlir-opt does to blocks between rounds of greedy rewriting: equal ones merge, and needless arguments go."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import postorder
from mlir_lens.passes.edges import Edge, editable_edges, erase_blocks, without
from mlir_lens.passes.policy import Policy
from mlir_lens.passes.rewriter import is_named


def simplify_blocks(root: Operation, policy: Policy) -> bool:
    """Whether anything has changed."""
    has_changed = False
    for region in [region for op in root.walk() for region in op.regions if len(region.blocks) > 1]:
        if not policy.keeps_source_ops:
            has_changed |= erase_blocks(region, set(region.blocks).difference(postorder(region.entry)))
        while _merge_equal_blocks(region, policy):
            has_changed = True
        has_changed |= _drop_repeated_arguments(region, policy)
    return has_changed


def _own_values(block: Block) -> list[Value]:
    return [*block.arguments, *(result for op in block.ops for result in op.results)]


def _outline(block: Block) -> Hashable | None:
    """What the block does, whichever outside values it uses. None where it cannot be merged."""
    places = {value: at for at, value in enumerate(_own_values(block))}
    if any(op.regions or op.is_opaque for op in block.ops):
        return None
    if any(user.block is not block for value in places for user in value.raw_users):
        return None
    return block.argument_types, *(
        (
            op.kind,
            frozenset(op.attributes.items()),
            op.result_types,
            op.successors,
            tuple(places.get(operand, operand.type) for operand in op.operands),
        )
        for op in block.ops
    )


def _is_only_a_link(block: Block) -> bool:
    return block.first is block.last and not block.name.startswith("^") and not any(map(is_named, block.arguments))


def _merge_equal_blocks(region: Region, policy: Policy) -> bool:
    edges = editable_edges(region)
    groups: defaultdict[Hashable, list[Block]] = defaultdict(list)
    for block in region.blocks:
        if block in edges and (not policy.keeps_source_ops or _is_only_a_link(block)) and (outline := _outline(block)):
            groups[outline].append(block)
    merged: set[Block] = set()
    changed: set[Block | None] = set()
    for blocks in groups.values():
        # An earlier merge may have changed these blocks' branches. The next round sees them again.
        sources = {edge.branch.block for block in blocks for edge in edges[block]}
        if len(blocks) > 1 and changed.isdisjoint(blocks) and merged.isdisjoint(sources):
            _merge(blocks, edges)
            merged.update(blocks[1:])
            changed |= sources
    return erase_blocks(region, merged)


def _merge(blocks: Sequence[Block], edges: dict[Block, list[Edge]]) -> None:
    """Into the first one. The outside values in which they differ become arguments."""
    leader, own = blocks[0], set(_own_values(blocks[0]))
    arguments: dict[tuple[Value, ...], Value] = {}

    def common(variants: tuple[Value, ...]) -> Value:
        if variants[0] in own or len(set(variants)) == 1:
            return variants[0]
        if variants not in arguments:
            arguments[variants] = leader.add_argument(variants[0].type)
        return arguments[variants]

    for ops in zip(*(block.ops for block in blocks), strict=True):
        ops[0].set_operands([common(variants) for variants in zip(*(op.operands for op in ops), strict=True)])
    for at, block in enumerate(blocks):
        for edge in edges[block]:
            edge.redirect(leader, [*edge.passed, *(variants[at] for variants in arguments)])


def _drop_repeated_arguments(region: Region, policy: Policy) -> bool:
    """Those for which every branch passes the same value."""
    has_changed = False
    for block, edges in editable_edges(region).items():
        for at, argument in reversed(list(enumerate(block.arguments))):
            value, *others = {edge.passed[at] for edge in edges}
            if others or value is argument or (policy.is_for_reading and is_named(argument)):
                continue
            argument.replace_uses(value)
            block.set_arguments(without(block.arguments, {at}))
            for edge in edges:
                edge.redirect(block, without(edge.passed, {at}))
            has_changed = True
    return has_changed
