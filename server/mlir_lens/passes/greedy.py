"""Applies folds and patterns until nothing changes."""

from collections.abc import Hashable, Iterator
from typing import TypeVar

from mlir_lens.ir import Operation, Region
from mlir_lens.passes.effects import is_dead
from mlir_lens.passes.folding import fold
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter, is_named

_Rewriter = TypeVar("_Rewriter", bound=Rewriter)
_MOST_ROUNDS = 10


def apply_greedily(root: Operation, patterns: Patterns[_Rewriter], build: _Rewriter) -> None:
    """On the ops inside `root`. Dead ops go and constants are gathered, but not the user's in a rewrite in place."""
    protected = set(root.walk()) if build.is_in_place else set()
    for _ in range(_MOST_ROUNDS):
        if not build.is_in_place:
            _gather_constants(root)
        if not _one_round(root, patterns, build, protected):
            return


def _one_round(root: Operation, patterns: Patterns[_Rewriter], build: _Rewriter, protected: set[Operation]) -> bool:
    # A dictionary is a stack with no repeats. Users are rewritten before what they use, as in MLIR.
    pending = dict.fromkeys(_inside_out(root))
    inside = set(pending)
    has_changed = False
    while pending:
        op, _ = pending.popitem()
        if op.block is None or op.is_opaque or not _is_attached(op, root):
            continue
        neighbours = [operand._owner for inner in op.walk() for operand in inner.operands]
        neighbours += [user for result in op.results for user in result._users]
        build.start(op)
        if is_dead(op) and op not in protected and not (build.is_in_place and any(map(is_named, op.results))):
            build.erase(op)
        elif not (fold(op, build) or build.apply(op, patterns)):
            continue
        has_changed = True
        made = [inner for new in build.made for inner in new.walk()]
        inside.update(made)
        pending.update(
            dict.fromkeys(each for each in (*neighbours, op, *made) if isinstance(each, Operation) and each in inside)
        )
    return has_changed


def _inside_out(root: Operation) -> Iterator[Operation]:
    for op in (op for region in root.regions for block in region.blocks for op in block.ops):
        if op.regions:
            yield from _inside_out(op)
        yield op


def _is_attached(op: Operation, root: Operation) -> bool:
    return any(ancestor is root for ancestor in op.ancestors())


def _gather_constants(root: Operation) -> None:
    """One op for each constant, at the start of the nearest region that is isolated from above."""
    known: dict[Hashable, Operation] = {}
    last_gathered: dict[Region, Operation] = {}
    for op in [op for op in root.walk() if op.has_trait("ConstantLike") and not op.operands]:
        region = _home_of_constants(op, root)
        first = known.setdefault((region, op.kind, op.result.type, *sorted(op.attributes.items())), op)
        if first is not op:
            op.result.replace_uses(first.result)
            op.erase()
            continue
        following = last_gathered[region].next if region in last_gathered else region.entry.first
        if following is not op:
            region.entry.insert(op, following)
        last_gathered[region] = op


def _home_of_constants(op: Operation, root: Operation) -> Region:
    while True:
        owner = op.parent
        assert owner and op.block and op.block.region
        if owner is root or owner.has_trait("IsIsolatedFromAbove") or not owner.kind.is_registered:
            return op.block.region
        op = owner
