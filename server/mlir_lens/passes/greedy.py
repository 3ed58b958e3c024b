"""Applies folds and patterns until nothing changes."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

from mlir_lens.analysis.effects import is_dead
from mlir_lens.ir import Operation, Region
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.folding import fold
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter, is_named

_Rewriter = TypeVar("_Rewriter", bound=Rewriter)
_MOST_ROUNDS = 10


def apply_greedily(
    root: Operation,
    patterns: Patterns[_Rewriter],
    build: _Rewriter,
    *,
    is_top_down: bool = False,
    most_rounds: int | None = _MOST_ROUNDS,
    most_rewrites: int | None = None,
    after_round: Callable[[], bool] = lambda: False,
) -> bool:
    """On the ops inside `root`. Dead ops go and constants are gathered, where the policy allows.

    `most_rewrites` is for each round, and `after_round` says whether it has changed anything. Returns whether the IR
    has settled within the limits.
    """
    keeps_source = build.policy.keeps_source_ops
    written = set(root.walk()) if keeps_source else set()

    def may_drop(op: Operation) -> bool:
        return not (keeps_source and (op in written or any(map(is_named, op.results))))

    for _ in islice(count(), most_rounds):
        if not keeps_source:
            _gather_constants(root)
        # Ops are taken from the end, so going bottom up rewrites users before what they use, as in MLIR.
        order = reversed(list(root.walk())[1:]) if is_top_down else inside_out(root)
        rewrites = sum(1 for _ in islice(_rewritten(root, order, patterns, build, may_drop), most_rewrites))
        if not after_round() and not rewrites:
            return True
    return False


def _rewritten(
    root: Operation,
    order: Iterable[Operation],
    patterns: Patterns[_Rewriter],
    build: _Rewriter,
    may_drop: Callable[[Operation], bool],
) -> Iterator[Operation]:
    """One round, from the last op in `order`. Yields after each rewrite."""
    pending = dict.fromkeys(order)  # a stack with no repeats
    inside = set(pending)
    while pending:
        op, _ = pending.popitem()
        if op.block is None or op.is_opaque or root not in op.ancestors():
            continue
        is_needless = is_dead(op) and may_drop(op)
        if op.has_trait("ConstantLike") and not is_needless and not patterns.for_kind(op.kind):
            continue  # it comes up once for each of its users, so listing those would be quadratic
        neighbours = [operand.raw_owner for inner in op.walk() for operand in inner.operands]
        for result in op.results:
            neighbours += result.raw_users
        build.start(op)
        if is_needless:
            build.erase(op)
        elif not (fold(op, build) or build.apply(op, patterns)):
            continue
        made = [inner for new in build.made for inner in new.walk()]
        inside.update(made)
        pending.update(
            dict.fromkeys(each for each in (*neighbours, op, *made) if isinstance(each, Operation) and each in inside)
        )
        yield op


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
