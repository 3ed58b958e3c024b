"""Where the values that different paths have written to a slot meet."""

from collections import defaultdict
from collections.abc import Collection

from mlir_lens.analysis.control_flow import closure
from mlir_lens.ir import Block, Region
from mlir_lens.ir.dominance import immediate_dominators, postorder
from mlir_lens.passes.edges import edges_by_target


class Flow:
    """The branches of one region, which promoting a slot leaves as they are."""

    def __init__(self, region: Region) -> None:
        self.edges = edges_by_target(region)
        order = postorder(region.entry)
        self.rank = {block: at for at, block in enumerate(reversed(order))}
        """Of the reachable blocks. A dominator's is lower."""
        number = {block: at for at, block in enumerate(order)}
        sources = [[number[each] for each in self._sources(block) if each in number] for block in order]
        parents = immediate_dominators(sources)
        self.dominator = {block: order[parent] for block, parent in zip(order[:-1], parents, strict=False)}
        self._frontiers: dict[Block, set[Block]] = defaultdict(set)
        for at, block in enumerate(order):
            for runner in sources[at]:
                while runner != parents[at] and block not in self._frontiers[order[runner]]:
                    self._frontiers[order[runner]].add(block)
                    runner = parents[runner]

    def _sources(self, block: Block) -> list[Block]:
        return [edge.branch.block for edge in self.edges.get(block, ()) if edge.branch.block]

    def merges(self, writing: Collection[Block], reading_first: Collection[Block]) -> list[Block]:
        """The iterated dominance frontier of the writes, as far as the value is still read."""
        live = set(closure(reading_first, lambda block: (x for x in self._sources(block) if x not in writing)))
        reached = closure(writing, lambda block: self._frontiers[block])
        return sorted({each for block in reached for each in self._frontiers[block] & live}, key=self.rank.__getitem__)
