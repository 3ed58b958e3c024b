"""What has been found of an op holds for all with its signature: its kind, types, attributes and counts."""

from collections.abc import Hashable

from mlir_lens.ir import Operation
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context

_SIGNATURES_KEPT = 50_000


class SharedVerdict:
    __slots__ = ("is_sound", "meets_constraints", "sound_outline")

    def __init__(self) -> None:
        self.meets_constraints = False
        """Those that its definition declares."""
        self.is_sound = False
        """All its rules hold and read nothing else, so only its place can be at fault."""
        self.sound_outline: object = None
        """For one whose rules read their surroundings: the last in which they held (see `document/outlines.py`)."""


@memoized(_SIGNATURES_KEPT)
def _of_signature(context: Context, signature: Hashable) -> SharedVerdict:
    return SharedVerdict()


def shared_verdict(op: Operation, context: Context) -> SharedVerdict:
    types = [value.type for value in op.operands + op.results]
    counts = len(op.operands), len(op.regions), len(op.successors)
    return _of_signature(context.named, (op.kind, counts, *types, *op.attributes.items()))
