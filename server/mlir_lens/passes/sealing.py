"""Keeps what is written for the base release away from an op that only another release can say.

Such an op may have the name of one that we know, and an operand or attribute that changes its meaning. While passes,
the exporter or the simulator work, its kind is sealed: only interfaces, and answers for `of_release`, apply to it.
"""

from collections.abc import Sequence
from typing import TypeVar

from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook, Interface
from mlir_lens.ir.kinds import OpKind
from mlir_lens.ir.memoizing import memoized
from mlir_lens.releases import BASE, name_of
from mlir_lens.syntax.context import OpDefinition

_Answer = TypeVar("_Answer")


def of_release(release: int, *names: str) -> list[str]:
    """The keys for a pattern, fold, export or meaning of ops that get no nearer to the base than that release."""
    return [f"{release}:{name}" for name in names]


class Sealed(OpDefinition):
    def __init__(self, kind: OpDefinition, reason: str) -> None:
        super().__init__(kind.name, kind.facts, kind.loaded_dialect, kind.context.under(BASE))
        self.unsealed, self.reason, self.constraints = kind, reason, kind.constraints
        self.hook_name = kind.hook_name and of_release(kind.release, kind.name)[0]
        if self.context.definition(kind.name):
            self.name = f"{kind.name} (MLIR {name_of(kind.release)})"  # so that no test of a neighbour's name holds

    def hooks(self, hook: Hook[_Answer]) -> Sequence[_Answer]:
        if isinstance(hook, Interface):
            return self.unsealed.hooks(hook)
        return self.loaded_dialect.overriding(hook, self.hook_name)


@memoized(16)
def sealed(kind: OpDefinition, reason: str = "") -> Sealed:
    return Sealed(kind, reason)


def guarded(kind: OpKind) -> OpKind:
    """What the drivers ask for answers, so that an op which nobody has converted is as safe as a sealed one."""
    is_safe = kind.release == BASE or isinstance(kind, Sealed)
    return sealed(kind) if isinstance(kind, OpDefinition) and not is_safe else kind


def unsealed(kind: OpKind) -> OpKind:
    return kind.unsealed if isinstance(kind, Sealed) else kind


def described(op: Operation) -> str:
    """Its name in quotes, for a message that says that nothing handles it."""
    kind = op.kind
    if isinstance(kind, Sealed) and kind.name != kind.unsealed.name:
        why = "" if kind.unsealed.release == BASE else f"mlir-lens works on the ops of MLIR {BASE}, and "
        return f"this form of '{kind.unsealed.name}' ({why}{kind.reason})"
    return f"'{op.name}'"
