"""The rules that definitions cannot express.

A rule yields what is wrong, and only the first thing counts, so a rule may rely on all that comes before it:
the op's declared constraints, its traits, and the earlier rules.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mlir_lens.ir import Attribute, Block, DialectAttr, Operation, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.text.diagnostics import Severity

Place = Operation | Value | Block


class Fault(NamedTuple):
    message: str
    at: Operation | Block | None = None
    """What to blame, where that is not the op being verified."""
    notes: tuple[tuple[Place | None, str], ...] = ()
    """A note with no place is shown at the fault."""
    is_plain: bool = False
    """Whether the message stands without `'name' op` before it."""
    severity: Severity = Severity.ERROR
    code: str | None = None
    accepted_by: int | None = None
    """Where no release is named: another that finds no such fault. It is then no error."""


Faults = Iterator[str | Fault]


def plain(message: str, at: Operation | Block | None = None, notes: tuple[tuple[Place | None, str], ...] = ()) -> Fault:
    return Fault(message, at, notes, is_plain=True)


Rule: Hook[Callable[[Operation], Faults]] = Hook()
"""By the name of an op, or of a trait or interface."""
LastRule: Hook[Callable[[Operation], Faults]] = Hook()
"""The same, for what MLIR checks after an op's own rules: its regions, and the symbols that it uses."""
ChildRule: Hook[Callable[[Operation], Faults]] = Hook()
"""By the name of a parent: for each op directly inside it."""
AttributeRule: Hook[Callable[[Operation, Attribute], Faults]] = Hook()
"""By the name of a dialect's attribute, such as `gpu.container_module`, on whatever op carries it.

The rules under a dialect's own name are for those of its attributes that have none.
"""
TargetRule: Hook[Callable[[DialectAttr], Faults]] = Hook()
"""By attribute, such as `#nvvm.target`: for one among the targets of a `gpu.module`."""
Advice: Hook[Callable[[Operation], Faults]] = Hook()
"""Warnings and hints about an op that is valid."""
AllowsUnknownOps: Hook[bool] = Hook()
"""By dialect."""
HasAllItsOps: Hook[bool] = Hook()
"""By dialect: an unknown op is allowed, but nothing could lower it, so it gets a warning."""
