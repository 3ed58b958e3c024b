"""cse"""

from collections.abc import Hashable
from functools import cache

from mlir_lens.analysis.effects import effects_of, is_dead
from mlir_lens.interfaces.memory import FREE, READ, WRITE
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.dominance import block_dominates, control_flow_changed, dominator_ranges
from mlir_lens.passes.registry import NoOptions, defines_pass

_Known = dict[Hashable, Operation]
_Effects = dict[Operation, frozenset[str] | None]

_ACROSS_ACTIVE_LANES = ("gpu.ballot", "gpu.subgroup_broadcast", "gpu.subgroup_reduce", "spirv.Group", "spirv.KHR.Group")
"""How the names start of the ops whose results depend on which lanes reach them."""


@defines_pass("cse")
def eliminate_common_subexpressions(root: Operation, options: NoOptions) -> None:
    """Replace each op that repeats an earlier one by that one's results, and remove unused ops."""
    search = _Search()
    for region in root.regions:
        search.in_region(region, {})
    for op in search.needless:
        op.erase()


def _forget_since(size: int, known: _Known) -> None:
    while len(known) > size:
        known.popitem()


class _Search:
    def __init__(self) -> None:
        self.needless: list[Operation] = []
        self._effects: _Effects = {}
        self._nests: dict[Operation, tuple[int, bool]] = {}
        self._whole_meaning = cache(lambda op: _meaning(op, {}))

    def in_region(self, region: Region, known: _Known) -> None:
        """`known` holds the ops that dominate the place in hand, and is left as it was found."""
        if not region.blocks:
            return
        control_flow_changed(region)
        ranges = dominator_ranges(region)
        dominators: list[tuple[Block, int]] = []
        outer = len(known)
        for block in sorted(ranges, key=ranges.__getitem__):
            while dominators and not block_dominates(dominators[-1][0], block):
                _forget_since(dominators.pop()[1], known)
            dominators.append((block, len(known)))
            self._in_block(block, known)
        _forget_since(outer, known)

    def _in_block(self, block: Block, known: _Known) -> None:
        since_last_write: _Known = {}
        found = self._effects
        for op in block.ops:
            is_isolated = op.has_trait("IsIsolatedFromAbove") or not op.kind.is_registered or op.is_opaque
            for region in op.regions:
                self.in_region(region, {} if is_isolated else known)
            found[op] = effects_of(op, found)
            effects = None if op.is_opaque else found[op]
            if effects is None or effects & {WRITE, FREE}:
                since_last_write.clear()
            elif is_dead(op, found):
                self.needless.append(op)
            elif op.results and effects <= {READ} and all(len(region.blocks) < 2 for region in op.regions):
                size, is_across_lanes = self._nest(op)
                first = self._first_like(op, size, since_last_write if effects or is_across_lanes else known)
                if first is not op:
                    for result, earlier in zip(op.results, first.results, strict=True):
                        result.replace_uses(earlier)
                    self.needless.append(op)

    def _nest(self, op: Operation) -> tuple[int, bool]:
        """How many ops it is made of, and whether one of them works across the active lanes."""
        if not op.regions:
            return 1, op.name.startswith(_ACROSS_ACTIVE_LANES)
        if op not in self._nests:
            inner = [(1, op.name.startswith(_ACROSS_ACTIVE_LANES)), *map(self._nest, op.children())]
            self._nests[op] = sum(size for size, _ in inner), any(is_across for _, is_across in inner)
        return self._nests[op]

    def _first_like(self, op: Operation, size: int, known: _Known) -> Operation:
        """Regions are compared only where all else agrees, or a nest would be gone through once for each level."""
        first = known.setdefault((size, _own_meaning(op, {})), op)
        if first is op or not op.regions or self._whole_meaning(first) == self._whole_meaning(op):
            return first
        return known.setdefault(self._whole_meaning(op), op)


def _meaning(op: Operation, inner: dict[Value | Block, int]) -> Hashable:
    """Equal for ops that compute the same. `inner` numbers the values and blocks in the regions so far."""
    own = _own_meaning(op, inner)
    return own, *(tuple(_meaning_of_block(block, inner) for block in region.blocks) for region in op.regions)


def _own_meaning(op: Operation, inner: dict[Value | Block, int]) -> Hashable:
    operands = [inner.get(operand, operand.defined) for operand in op.operands]
    return (
        op.kind,
        frozenset(operands) if len(operands) == 2 and op.has_trait("IsCommutative") else tuple(operands),
        frozenset(op.attributes.items()),
        op.result_types,
        tuple(inner.get(block, block) for block in op.successors),
    )


def _meaning_of_block(block: Block, inner: dict[Value | Block, int]) -> Hashable:
    inner[block] = len(inner)
    for value in (*block.arguments, *(result for op in block.ops for result in op.results)):
        inner[value] = len(inner)
    return block.argument_types, *(_meaning(op, inner) for op in block.ops)
