"""Converts ops between releases of MLIR, in place and one neighbouring release at a time.

`migrate(op, 23)` converts one op or raises a `Refusal`, and `migrate_all(module.walk(), 23)` gives the reasons for
those that it left. An op goes over by the names of its parts. Where that would lose meaning it is refused, unless an
answer in this package's module or package for its dialect gives the exact equivalent (see `steps.Migrations`).
"""

from collections.abc import Iterable

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Step
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import towards
from mlir_lens.syntax.context import context_of


def migrate(
    op: Operation, release: int, *, drops_hints: bool = False, made: list[Operation] | None = None
) -> list[Operation]:
    """Not the ops inside it. Gives the ops that were made beside it, which have its origin. It may have been erased.

    After a refusal, it is an equivalent op of the last release on the way that can say it, and `made` has those made
    so far. Only the declared constraints are checked: verify the result once its neighbours are converted too.
    """
    made = [] if made is None else made
    pending = [op] if op.kind.is_registered and not op.is_opaque else []
    while pending:
        if (each := pending.pop()).kind.release != release:
            step = Step(each, context_of(each).under(towards(release, each.kind.release)), drops_hints=drops_hints)
            stays = step.take()
            made += step.made
            pending += [*step.made, each] if stays else step.made
    return made


def migrate_all(ops: Iterable[Operation], release: int) -> dict[Operation, str]:
    """Gives why each op that it could not convert needs a person."""
    refusals = {}
    for op in list(ops):
        try:
            migrate(op, release)
        except Refusal as refusal:
            refusals[op] = refusal.reason
    return refusals
