"""Takes a program to the base release, for which passes, backends and the simulator are written, and back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from types import MappingProxyType

from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.kinds import OpKind
from mlir_lens.passes.migrations import Trail, migrate
from mlir_lens.passes.migrations.snapshots import Change, Snapshot
from mlir_lens.passes.migrations.steps import DROPPED_HINTS, Portable, Step
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import is_named
from mlir_lens.passes.sealing import Sealed, guarded, sealed, unsealed
from mlir_lens.releases import BASE, name_of
from mlir_lens.syntax.context import OpDefinition, context_of
from mlir_lens.verifier import verify

Doubts = Mapping[Operation, str]
"""Ops that the base release reads and only another accepts, with what the base says of them."""
_NO_DOUBTS: Doubts = MappingProxyType({})


def _is_foreign(op: Operation) -> bool:
    return (op.kind.release != BASE or op.kind.upstream is not None) and not isinstance(op.kind, Sealed)


class Detour:
    def __init__(self, root: Operation, doubts: Doubts = _NO_DOUBTS) -> None:
        """Converts `root` and all in it. What the base release cannot say is sealed."""
        self._root = root
        self._changes: dict[Operation, Change] = {}
        self._reasons = dict(doubts)
        self._written = {op: Snapshot(op) for op in root.walk()}
        for op in filter(_is_foreign, self._written):
            self._convert(op)
        for op in [op for op in self._changes if op not in self._reasons]:
            self._take_back_if_rejected(op)
        for op, reason in self._reasons.items():
            assert isinstance(op.kind, OpDefinition)
            op.kind = sealed(op.kind, reason)

    def _convert(self, op: Operation) -> None:
        trail, before = Trail(), Snapshot(op)
        made = trail.made
        if op.is_opaque:
            self._reasons[op] = "its syntax is not known"
            return
        try:
            if isinstance(upstream := op.kind.upstream, OpDefinition):
                Step(op, upstream.context).leave_project()
            migrate(op, BASE, is_for_passes=True, trail=trail)
        except Refusal as refusal:
            self._reasons.update((each, refusal.reason) for each in (*made, op) if _is_foreign(each) and each.block)
        stays = op.block or op is self._root
        after = [*(each for each in made if each.block), *([op] if stays else [])]
        self._changes[op] = Change(before, list(map(Snapshot, after)), list(map(trail.latest, before.results)))

    def _take_back_if_rejected(self, op: Operation) -> None:
        faults = verify(op, context_of(op)) if op.block else ()
        if faults and self._changes[op].undo():
            if verify(op, context_of(op)):
                self._convert(op)  # the fault has nothing to do with releases
            else:
                del self._changes[op]
                self._reasons[op] = f"MLIR {BASE} says: {faults[0].message}"

    @contextmanager
    def unsealed(self) -> Iterator[None]:
        """For the verifier."""
        kinds = {op: op.kind for op in self._root.walk() if isinstance(op.kind, Sealed)} if self._reasons else {}
        for op, kind in kinds.items():
            op.kind = kind.unsealed
        try:
            yield
        finally:
            for op, kind in kinds.items():
                op.kind = kind

    def end(self, release: int | None) -> None:
        """Untouched ops are as they were, and all others are of that release. Raises `PassError`.

        With None, they are written so that both the base release and the next accept them, where there is a way.
        """
        restored = {op for op, change in reversed(self._changes.items()) if change.after and change.undo()}
        for op, change in self._changes.items():
            block = change.before.block
            if not change.after and op.has_trait("IsTerminator") and block and block.parent in restored:
                block.insert(op)
                change.before.restore(())
                restored.add(op)
        for op in list(self._root.walk()):
            op.kind = unsealed(op.kind)
            if DROPPED_HINTS in op.attributes:
                op.set_attribute(DROPPED_HINTS, None)
            is_untouched = op in restored or (op in self._written and self._written[op].still_holds())
            if not is_untouched and op.kind.is_registered and not op.is_opaque:
                sources = [each.defining_op for each in op.operands if not is_named(each)]
                _deliver(op, release)
                for source in sources:  # an operand may have become an attribute
                    if source and source.has_trait("ConstantLike") and not source.result.is_used:
                        source.erase()


def _deliver(op: Operation, release: int | None) -> None:
    if release is None:
        if Portable.of(op.kind):
            with suppress(Refusal):
                Step(op, context_of(op)).take(Portable)
        return
    try:
        made = migrate(op, release, is_for_passes=True)
    except Refusal as refusal:
        raise PassError(op, f"the result cannot be written for MLIR {name_of(release)}: {refusal.reason}") from None
    for each in (op, *made):
        if DROPPED_HINTS in each.attributes:
            each.set_attribute(DROPPED_HINTS, None)


def _outermost(op: Operation) -> Operation:
    return [op, *op.ancestors()][-1]


def to_base(op: Operation) -> None:
    """Converts the whole of the copy that `op` is in, for good."""
    if any(map(_is_foreign, _outermost(op).walk())):
        Detour(_outermost(op))


def at_base(op: Operation, doubts: Doubts = _NO_DOUBTS) -> Operation:
    """The op itself where its program needs no converting, or else its counterpart in a converted copy."""
    root = _outermost(op)
    if not doubts and not any(map(_is_foreign, root.walk())):
        return op
    cloner = Cloner()
    Detour(cloner.op(root), {cloner.ops[each]: reason for each, reason in doubts.items() if each in cloner.ops})
    return cloner.ops[op]


def kinds_at_base(op: Operation) -> Iterator[OpKind]:
    """Those that it may have once it is converted, as far as can be told without its neighbours."""
    yield guarded(op.kind)
    if not _is_foreign(op):
        return
    base = context_of(op).under(BASE)
    if namesake := (base.release.context if op.kind.upstream else base).definition(op.name):
        yield namesake
    elif not op.regions:
        copy, block = (
            Operation(op.kind, [Value(each) for each in op.operand_types], op.result_types, op.attributes),
            Block(),
        )
        block.insert(copy)
        with suppress(Refusal):
            migrate(copy, BASE, is_for_passes=True)
        yield from (guarded(each.kind) for each in block.ops[-1:])
