"""What a dialect says about memory that holds one value, and about the ops that use its address."""

from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.ir import Operation, Type, Value
from mlir_lens.ir.hooks import Hook, in_package
from mlir_lens.passes.rewriter import Rewriter


class Slot(NamedTuple):
    address: Value
    type: Type
    unwritten: Callable[[Rewriter], Value]
    """Makes what it holds at first."""


Held = Callable[[], Value]
"""Gives what the slot holds before an op. Ask only if it is needed."""


class Use(NamedTuple):
    """How to do without an op that uses the address. New ops go before it, and it is erased afterwards.

    The users of its results must be removable too, unless it reads the slot.
    """

    read: Callable[[Rewriter, Held], object] | None = None
    write: Callable[[Rewriter, Held], Value] | None = None
    """Gives what the slot holds afterwards."""
    report: Callable[[Rewriter, Value], object] | None = None
    """For debug information: it is called after each write, with the new value."""
    replace: Callable[[Rewriter], object] | None = None
    """Makes what stands for an op that neither reads nor writes."""
    is_partial: bool = False
    """The write keeps some of what the slot held."""

    @property
    def needs_the_value(self) -> bool:
        return self.read is not None or self.is_partial


_upstream = in_package(__package__)

SlotOf: Hook[Callable[[Operation], Slot | None]] = Hook(_upstream)
"""By an op that allocates."""
UseOf: Hook[Callable[[Operation, Slot], Use | None]] = Hook(_upstream)
"""By an op that uses the address, or what an op without effects has made of it. None where the memory must stay."""
