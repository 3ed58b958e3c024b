"""What has been found of an op holds for all with its signature: its kind, types, attributes and counts, and
which of its operands are one value.
"""

from collections.abc import Hashable

from mlir_lens.ir import Operation
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context

_SIGNATURES_KEPT = 50_000


class SharedVerdict:
    __slots__ = ("is_sound", "meets_constraints", "sound_form", "sound_shape")

    def __init__(self) -> None:
        self.meets_constraints = False
        """Those that its definition declares."""
        self.is_sound = False
        """All its rules hold and read nothing else, so only its place can be at fault."""
        self.sound_form: object = None
        self.sound_shape: object = None
        """For one whose rules read their surroundings: the last outline in which they held (`document/outlines.py`)."""


@memoized()
def _by_signature(context: Context) -> dict[Hashable, SharedVerdict]:
    return {}


def shared_verdict(op: Operation, context: Context) -> SharedVerdict:
    operands, verdicts = op.operands, _by_signature(context.named)
    parts: list[object] = [op.kind, len(operands), len(op.regions), len(op.successors)]
    parts += [value.type for value in operands + op.results]
    parts += op.attributes.items()
    if len(operands) > 1 and len(set(operands)) < len(operands):  # a rule may compare them
        places = {value: at for at, value in enumerate(operands)}
        parts += [places[value] for value in operands]
    if (verdict := verdicts.get(signature := tuple(parts))) is None:
        if len(verdicts) >= _SIGNATURES_KEPT:
            verdicts.clear()
        verdict = verdicts[signature] = SharedVerdict()
    return verdict
