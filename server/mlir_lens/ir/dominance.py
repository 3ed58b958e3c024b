"""Which blocks and values dominate which."""

from collections.abc import Callable, Iterable, Sequence

from mlir_lens.ir.core import Block, Operation, Region, Value
from mlir_lens.ir.kinds import MAY_HAVE_GRAPH_REGIONS
from mlir_lens.ir.tracking import record

_GRAPH_TRAITS = ("HasOnlyGraphRegion", MAY_HAVE_GRAPH_REGIONS)


def control_flow_key(region: Region) -> tuple[Region, None]:
    """What a rule that depends on the region's branches records."""
    return region, None


def control_flow_changed(region: Region) -> None:
    region._dominators = None


def successors_of(block: Block) -> list[Block]:
    return [target for target in block.raw_last.successors if target.region is block.region] if block.raw_last else []


def postorder(
    start: Block, following: Callable[[Block], Iterable[Block]] = successors_of, seen: set[Block] | None = None
) -> list[Block]:
    """It passes over the blocks in `seen`, and adds those that it visits."""
    seen = set() if seen is None else seen
    seen.add(start)
    order, stack = [], [(start, iter(following(start)))]
    while stack:
        if block := next((each for each in stack[-1][1] if each not in seen), None):
            seen.add(block)
            stack.append((block, iter(following(block))))
        else:
            order.append(stack.pop()[0])
    return order


def immediate_dominators(predecessors: Sequence[Sequence[int]]) -> list[int]:
    """Of a graph whose nodes are numbered in postorder, with the iteration of Cooper, Harvey and Kennedy."""
    entry = len(predecessors) - 1
    parents = [-1] * entry + [entry]
    is_settled = False
    while not is_settled:
        is_settled = True
        for at in reversed(range(entry)):
            common, *others = (source for source in predecessors[at] if parents[source] >= 0)
            for other in others:
                while common != other:
                    common, other = (parents[common], other) if common < other else (common, parents[other])
            if parents[at] != common:
                parents[at], is_settled = common, False
    return parents


def dominator_ranges(region: Region) -> dict[Block, tuple[int, int]]:
    """Each reachable block's range of numbers in the dominator tree; a dominator's range holds it."""
    record(control_flow_key(region))
    if region._dominators is None:
        order = postorder(region.raw_blocks[0])
        number = {block: at for at, block in enumerate(order)}
        predecessors: list[list[int]] = [[] for _ in order]
        for block in order:
            for target in successors_of(block):
                predecessors[number[target]].append(number[block])
        parents = immediate_dominators(predecessors)
        sizes = [1] * len(order)
        for at in range(len(order) - 1):
            sizes[parents[at]] += sizes[at]
        starts, free = [0] * len(order), [1] * len(order)
        for at in reversed(range(len(order) - 1)):
            starts[at] = free[parents[at]]
            free[parents[at]] += sizes[at]
            free[at] = starts[at] + 1
        region._dominators = {block: (starts[at], starts[at] + sizes[at]) for at, block in enumerate(order)}
    return region._dominators


def is_reachable(block: Block) -> bool:
    return block.region is None or block in dominator_ranges(block.region)


def block_dominates(dominator: Block, block: Block) -> bool:
    """For blocks of one region. Everything dominates an unreachable block."""
    assert block.region
    tree = dominator_ranges(block.region)
    if block not in tree:
        return True
    return dominator in tree and tree[dominator][0] <= tree[block][0] < tree[dominator][1]


def dominators_of(block: Block) -> list[Block]:
    """The others of its region, last in the text first."""
    blocks = block.region.blocks if block.region else ()
    return [other for other in reversed(blocks) if other is not block and block_dominates(other, block)]


def is_graph_region(region: Region) -> bool:
    """Whether the order of its ops is free."""
    owner = region.raw_parent
    if owner is None or (owner.kind.is_registered and owner.kind.traits.isdisjoint(_GRAPH_TRAITS)):
        return False
    return len(region.blocks) == 1


def dominates(value: Value, user: Operation) -> bool:
    """Whether `value` is available at `user`."""
    definer = value.raw_owner
    home = definer.block if isinstance(definer, Operation) else definer
    if home is None or home.region is None:
        return True
    sibling: Operation | None = user
    while sibling and sibling.block and sibling.block.region is not home.region:
        sibling = sibling.raw_parent
    if sibling is None or sibling.block is None:
        return False
    if sibling.block is not home:
        return block_dominates(home, sibling.block)
    if not isinstance(definer, Operation) or definer.order < sibling.order:
        return True
    return is_graph_region(home.region)
