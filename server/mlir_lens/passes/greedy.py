"""Applies folds and patterns until nothing changes. Ops are visited in MLIR's order, which shows in the output."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

from mlir_lens.analysis.effects import is_dead, must_run
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.ir.locations import UnknownLoc
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.folding import fold
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter, is_named

_Rewriter = TypeVar("_Rewriter", bound=Rewriter)
_MOST_ROUNDS = 10
_REVISITED_ANCESTORS = 8
"""Of a changed op. The others wait for the next round, so that a change costs the same at any depth."""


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
        worklist = _Worklist(root)
        if is_top_down:
            worklist.pending = dict.fromkeys(reversed(list(root.walk())[1:]))
        else:
            worklist.push(inside_out(root))
        rewrites = sum(1 for _ in islice(_rewritten(worklist, patterns, build, may_drop), most_rewrites))
        if not after_round() and not rewrites:
            return True
    return False


class _Worklist:
    def __init__(self, root: Operation) -> None:
        self.root = root
        self.pending: dict[Operation, None] = {}
        """A stack with no repeats."""
        self.attached: set[Operation] = set()
        """Ops with regions that are known to be still inside the root."""

    def push(self, ops: Iterable[object]) -> None:
        """Each with the ops around it, which are then visited before it."""
        for op in ops:
            for _ in range(_REVISITED_ANCESTORS):
                if not isinstance(op, Operation) or op is self.root:
                    break
                self.pending.setdefault(op)
                op = op.raw_parent

    def _is_attached(self, op: Operation) -> bool:
        outer, path = op.raw_parent, []
        while outer is not None and outer is not self.root and outer not in self.attached:
            path.append(outer)
            outer = outer.raw_parent
        self.attached.update(path if outer else ())
        return outer is not None

    def __iter__(self) -> Iterator[Operation]:
        while self.pending:
            op, _ = self.pending.popitem()
            if not op.is_opaque and self._is_attached(op):
                yield op


def _ops_with_effects(root: Operation) -> dict[Operation, Operation]:
    """For an op that has the effects of its regions, one in them that must run. It saves a search at each visit."""
    found: dict[Operation, Operation] = {}
    for op in root.walk():
        outer = op.raw_parent
        while outer and outer not in found and outer.has_trait("HasRecursiveMemoryEffects"):
            if op.regions or op.has_trait("IsTerminator") or not must_run(op):
                break
            found[outer], outer = op, outer.raw_parent
    return found


def _rewritten(
    worklist: _Worklist, patterns: Patterns[_Rewriter], build: _Rewriter, may_drop: Callable[[Operation], bool]
) -> Iterator[Operation]:
    """One round. Yields after each rewrite."""
    effects = _ops_with_effects(worklist.root)
    for op in worklist:
        is_needless = not (op in effects and effects[op].block) and is_dead(op) and may_drop(op)
        if op.has_trait("ConstantLike") and not is_needless and not patterns.for_kind(op.kind):
            continue
        operands = op.operands
        users = [(result, result.raw_users[::-1]) for result in op.results]
        block, previous, following, has_regions = op.block, op.raw_previous, op.raw_next, bool(op.regions)
        build.start(op)
        if is_needless:
            build.erase(op)
        elif not fold(op, build):
            if not build.apply(op, patterns):
                continue
            worklist.attached.clear()  # a pattern may erase any op
        if has_regions:
            worklist.attached.clear()
        worklist.push(inner for new in build.made for inner in (*inside_out(new), new))
        if has_regions and not is_needless:
            worklist.push(op.children() if op.block else _between(block, previous, following))
        worklist.push(user for result, old in users if len(result.raw_users) < len(old) for user in old)
        worklist.push([op] if op.block else ())
        worklist.push(operand.raw_owner for operand in (*build.released, *operands) if len(operand.raw_users) <= 1)
        yield op


def _between(block: Block | None, previous: Operation | None, following: Operation | None) -> Iterator[Operation]:
    """The ops that have taken the place of one."""
    op = previous.raw_next if previous else block.raw_first if block else None
    while op and op is not following:
        yield op
        op = op.raw_next


def _gather_constants(root: Operation) -> None:
    """One op for each constant, in the nearest region that is isolated from above.

    Those that the region starts with stay in place, and each other one goes to the very front.
    """
    known: dict[Hashable, Operation] = {}
    gathered: set[Operation | None] = {None}
    homes: dict[Operation | None, Region | None] = {}
    for op in list(root.walk())[1:]:
        assert op.block
        region = homes.get(op.raw_parent) or op.block.region
        assert region
        if op.regions and op.kind.is_registered and not op.has_trait("IsIsolatedFromAbove"):
            homes[op] = region
        if not op.has_trait("ConstantLike") or op.operands:
            continue
        first = known.setdefault((region, op.kind, op.result.type, _identity(op)), op)
        if first is not op:
            op.result.replace_uses(first.result)
            op.erase()
        elif op.block is not region.entry or op.raw_previous not in gathered:
            region.entry.insert(op, region.entry.raw_first)
        else:
            gathered.add(op)
            continue
        gathered.add(first)
        first.location = UnknownLoc()  # its old line would mislead a debugger


def _identity(constant: Operation) -> Hashable:
    return frozenset(item for item in constant.attributes.items() if item[0] in constant.kind.inherent)
