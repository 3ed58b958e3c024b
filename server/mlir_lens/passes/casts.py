"""The casts that bridge lowered and unlowered ops, and how they cancel."""

from collections.abc import Callable, Iterable, Sequence

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.rewriter import is_named

CAST = "builtin.unrealized_conversion_cast"


def cast_behind(values: Sequence[Value]) -> Operation | None:
    """The cast whose results are exactly these values."""
    op = made_by(values[0], CAST) if values else None
    return op if op and op.results == tuple(values) else None


def _round_trip(cast: Operation) -> Sequence[Value] | None:
    """The values that a chain of casts leads back to."""
    link: Operation | None = cast
    seen = set()
    while link and link not in seen:
        if link.operand_types == cast.result_types and link.operands != cast.results:
            return link.operands
        seen.add(link)
        link = cast_behind(link.operands)
    return None


def reconcile(casts: Iterable[Operation], may_drop: Callable[[Operation], bool] = lambda cast: True) -> None:
    """Cancel those that undo each other, and erase the unused ones that `may_drop` allows, with those behind them."""
    pending = [cast for cast in casts if cast.block]
    for cast in pending:
        for result, original in zip(cast.results, _round_trip(cast) or (), strict=False):
            if not is_named(original) and is_named(result):
                original.name = result.name
            result.replace_uses(original)
    while pending:
        cast = pending.pop()
        if cast.block and not any(result.is_used for result in cast.results) and may_drop(cast):
            owners = [operand.raw_owner for operand in cast.operands]
            cast.erase()
            pending += [owner for owner in owners if isinstance(owner, Operation) and owner.name == CAST]
