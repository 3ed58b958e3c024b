"""How a plug-in's op runs. The simulator asks only where it has no meaning of its own for the op."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlir_lens.interfaces.formulas import Formula
from mlir_lens.interfaces.loops import Counting
from mlir_lens.interfaces.memory import Access, Part
from mlir_lens.interfaces.threads import Level, Varies
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Hook, Interface


class Reading(NamedTuple):
    """Of an id, which has the name of the gpu dialect's op."""

    name: str
    axis: int


class Calculation(NamedTuple):
    formula: Formula


class Transfer(NamedTuple):
    access: Access
    result: Value | None = None
    """That which gets what is read."""
    operand: Value | None = None
    """That which is stored, or which an atomic combines by `kind`."""
    kind: str | None = None


class Branching(NamedTuple):
    condition: Value


Deed = Reading | Calculation | Sequence[Transfer] | Part | Counting | Branching | Level
"""A level is that of a barrier."""


class Function(NamedTuple):
    """It is not guarded, so that a run can stop with the cause of a fault."""

    plugin: str
    call: Callable[..., object]


Does: Hook[Function] = Interface()
"""From the op to a `Deed`: something that the plug-in has told the analyses."""
RunsBy: Hook[Function] = Interface()
"""From the op and the arrays of its operands to those of its results."""


def is_described(op: Operation) -> bool:
    """For a project's own op: whether a plug-in says what it does, or what the op does whose region it ends."""
    if op.has_trait("IsTerminator"):
        return not op.successors and (owner := op.raw_parent) is not None and Does.of(owner.kind) is not None
    return bool(Does.of(op.kind) or Varies.of(op.kind))
