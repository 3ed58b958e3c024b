"""The values that may be used at a place."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from mlir_lens.document.scopes import Scope
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.ir.dominance import dominators_of, is_graph_region, is_reachable
from mlir_lens.syntax.tree.items import Item, LabelItem, OpItem

MOST_PER_REGION = 200
"""Results of ops, the nearest first."""


def values_at(
    innermost: Scope, item: Item | None, *, is_inside: bool, matches: Callable[[str], object] = bool
) -> list[Value]:
    """Those that dominate `item`, or else the place after it: from the nearest outwards, as far as an isolated op."""
    values: dict[str, Value] = {}
    guesses: list[Value] = []
    for scope in innermost.outwards():
        for value in _dominating(scope, item, is_inside, matches):
            values.setdefault(value.name, value)
        guesses += (guess for guess in (scope.guesses or {}).values() if matches(guess.name))
        if (owner := scope.body.owner) is None or "IsIsolatedFromAbove" in owner.form.kind.traits:
            break
        item, is_inside = owner, True
    return [*values.values(), *{guess.name: guess for guess in guesses if guess.name not in values}.values()]


def nearest_of_types(values: Sequence[Value], types: Sequence[Type]) -> list[str]:
    """A name for each type, or nothing. They are in the order of the text, and differ where there are enough."""
    names: list[str] = []
    for type in reversed(types):
        fitting = [value.name for value in values if value.type is type] or [""]
        names.insert(0, next((name for name in fitting if name not in names), fitting[0]))
    return names


def _dominating(scope: Scope, item: Item | None, is_inside: bool, matches: Callable[[str], object]) -> Iterator[Value]:
    """In one region, at `item` or just after it."""
    last: Operation | None = None
    block: Block | None = scope.entry
    if isinstance(item, LabelItem):
        block = (scope.labels or {})[item]
    elif isinstance(item, OpItem):
        block, last = item.op.block, item.op.raw_previous if is_inside else item.op
    elif item is not None or not scope.region.blocks:
        block = scope.region.entry if scope.region.blocks else scope.entry
        last = block.raw_last if item else None
    assert block
    owner = scope.region.parent
    if owner and owner.kind.is_registered and is_graph_region(scope.region):
        last = block.raw_last
    runs = [(block, last), *((other, other.raw_last) for other in _dominators(scope, block))]
    excluded = item.op if is_inside and isinstance(item, OpItem) else None
    results = (value for _, end in runs for op in _backwards(end) if op is not excluded for value in op.results)
    yield from islice((value for value in results if value.name and matches(value.name)), MOST_PER_REGION)
    yield from (value for each, _ in runs for value in each.arguments if value.name and matches(value.name))


def _dominators(scope: Scope, block: Block) -> list[Block]:
    """A block that nothing branches to yet is given those above it."""
    blocks = list(scope.region.blocks)
    if len(blocks) < 2 or block not in blocks:
        return []
    return dominators_of(block) if is_reachable(block) else blocks[: blocks.index(block)][::-1]


def _backwards(op: Operation | None) -> Iterator[Operation]:
    while op:
        yield op
        op = op.raw_previous
