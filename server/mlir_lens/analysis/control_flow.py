"""Which branches of a region decide what: whether a block runs, which value arrives, when a loop ends."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeVar

from mlir_lens.interfaces.loops import Leaves, Leaving
from mlir_lens.ir import Block, Region
from mlir_lens.ir.dominance import block_dominates, immediate_dominators, postorder, successors_of

_Node = TypeVar("_Node")


class Edge(NamedTuple):
    source: Block
    number: int
    """Among the successors of its branch."""


def closure(starts: Iterable[_Node], following: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """All that they lead to, with themselves. Nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in following(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def is_in_a_loop(block: Block) -> bool:
    """One that is made of branches."""
    return block in closure(successors_of(block), successors_of)


class ControlFlow:
    def __init__(self, region: Region, *, counts_traps: bool = False) -> None:
        """Unless it `counts_traps`, a branch to where a thread can only trap divides nothing."""
        reachable = set(closure([region.entry], successors_of))
        self._blocks = [block for block in region.blocks if block in reachable]
        self._counts_traps = counts_traps
        self.arrivals: defaultdict[Block, list[Edge]] = defaultdict(list)
        for block in self._blocks:
            for number, target in enumerate(block.raw_last.successors if block.raw_last else ()):
                self.arrivals[target].append(Edge(block, number))

    def _predecessors(self, block: Block) -> list[Block]:
        return [edge.source for edge in self.arrivals.get(block, ())]

    @cached_property
    def _ways_on(self) -> dict[Block, list[Block]]:
        """The successors that count."""
        traps = (block for block in self._blocks if block.raw_last and Leaves.of(block.raw_last.kind) is Leaving.TRAP)
        doomed = set(() if self._counts_traps else traps)
        pending = list(doomed)
        while pending:
            for source in self._predecessors(pending.pop()):
                if source not in doomed and doomed.issuperset(successors_of(source)):
                    doomed.add(source)
                    pending.append(source)
        return {
            block: [target for target in successors_of(block) if target not in doomed or block in doomed]
            for block in self._blocks
        }

    def _backward_postorder(self) -> tuple[list[Block], set[Block]]:
        """With the blocks that leave the region. The last block of an endless loop counts as one."""
        ways_on, order, seen, exits = self._ways_on, [], set[Block](), set()
        for exit in (*(block for block in self._blocks if not ways_on[block]), *reversed(self._blocks)):
            if exit not in seen:
                exits.add(exit)
                order += postorder(
                    exit, lambda to: (each for each in self._predecessors(to) if to in ways_on[each]), seen
                )
        return order, exits

    @cached_property
    def _controllers(self) -> dict[Block, list[tuple[Block, Block]]]:
        order, exits = self._backward_postorder()
        number, end = {block: at for at, block in enumerate(order)}, len(order)
        targets = [[number[each] for each in self._ways_on[block]] + [end] * (block in exits) for block in order]
        post_dominators = immediate_dominators([*targets, []])
        found = defaultdict(list)
        for source in self._blocks:
            for target in dict.fromkeys(self._ways_on[source]):
                at = number[target]
                while at != post_dominators[number[source]]:
                    found[order[at]].append((source, target))
                    at = post_dominators[at]
        return found

    def controllers(self, block: Block) -> list[tuple[Block, Block]]:
        """The edges, as source and target, that lead to it for certain where another from that source may not."""
        return self._controllers.get(block, [])

    def always_runs_once(self, block: Block) -> bool:
        return block in self._ways_on and not self.controllers(block)

    def deciding_blocks(self, block: Block, groups: Collection[Collection[Edge]]) -> Iterator[Block]:
        """The blocks whose branch has a say in which group of edges it is entered by."""

        def earlier(other: Block) -> list[Block]:
            return [] if block_dominates(other, block) else self._predecessors(other)

        direct: dict[Edge, int] = {}
        ahead: defaultdict[Block, int] = defaultdict(int)
        for at, edges in enumerate(groups):
            direct.update(dict.fromkeys(edges, 1 << at))
            for other in closure((edge.source for edge in edges), earlier):
                ahead[other] |= 1 << at
        for source in ahead:
            outcomes = {
                direct.get(Edge(source, number), 0) if target is block else ahead.get(target, 0)
                for number, target in enumerate(source.raw_last.successors if source.raw_last else ())
            }
            if len(outcomes - {0}) > 1:
                yield source

    @cached_property
    def _loops(self) -> dict[Block, list[dict[Block, None]]]:
        """For each block, the blocks of each loop that holds it."""
        found = defaultdict(list)
        for header in self._blocks:
            if latches := [source for source in self._predecessors(header) if block_dominates(header, source)]:
                loop = self._loop(header, latches)
                for block in loop:
                    found[block].append(loop)
        return found

    def _loop(self, header: Block, latches: list[Block]) -> dict[Block, None]:
        return dict.fromkeys(closure(latches, lambda block: [] if block is header else self._predecessors(block)))

    def loop_exits(self, inside: Block, outside: Block) -> Iterator[Block]:
        """The blocks whose branch has a say in when a thread leaves the loops that hold only the first block."""
        for loop in self._loops.get(inside, ()):
            if outside not in loop:
                yield from self._exits_of(loop, outside)

    def _exits_of(self, loop: dict[Block, None], outside: Block) -> Iterator[Block]:
        """Threads that leave by a way that does not lead to `outside` make no difference there."""
        exits = {target for block in loop for target in self._ways_on[block] if target not in loop}
        if len(exits) > 1:
            ahead = closure([outside], lambda block: [] if block in loop else self._predecessors(block))
            exits.intersection_update(ahead)
        leaving = (block for block in loop if not exits.isdisjoint(self._ways_on[block]))
        for block in closure(leaving, lambda block: (each for each, _ in self.controllers(block) if each in loop)):
            if sum(target in loop or target in exits for target in self._ways_on[block]) > 1:
                yield block
