"""Converts ops between releases of MLIR, in place and one neighbouring release at a time.

`migrate(op, 23)` converts one op or raises a `Refusal`, and `migrate_all(module.walk(), 23)` gives the reasons for
those that it left. An op goes over by the names of its parts. Where that would lose meaning it is refused, unless an
answer in this package's module or package for its dialect gives the exact equivalent (see `steps.Migrations`).
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Step
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import towards
from mlir_lens.syntax.context import context_of


@dataclass
class Trail:
    """What converting an op has done, also if it was refused on the way."""

    made: list[Operation] = field(default_factory=list)
    replacements: dict[Value, Value] = field(default_factory=dict)

    def latest(self, value: Value) -> Value:
        while value in self.replacements:
            value = self.replacements[value]
        return value


def migrate(op: Operation, release: int, *, is_for_passes: bool = False, trail: Trail | None = None) -> list[Operation]:
    """Not the ops inside it. Gives the ops that were made beside it, which have its origin. It may have been erased.

    After a refusal, it is an equivalent op of the last release on the way that can say it. Only the declared
    constraints are checked: verify the result once its neighbours are converted too.
    """
    trail = trail or Trail()
    pending = [op] if op.kind.is_registered and not op.is_opaque else []
    while pending:
        if (each := pending.pop()).kind.release != release:
            step = Step(each, context_of(each).under(towards(release, each.kind.release)), is_for_passes=is_for_passes)
            stays = step.take()
            trail.made += step.made
            trail.replacements |= step.replacements
            pending += [*step.made, each] if stays else step.made
    return trail.made


def migrate_all(ops: Iterable[Operation], release: int) -> dict[Operation, str]:
    """Gives why each op that it could not convert needs a person."""
    refusals = {}
    for op in list(ops):
        try:
            migrate(op, release)
        except Refusal as refusal:
            refusals[op] = refusal.reason
    return refusals
