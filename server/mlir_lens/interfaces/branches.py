"""How control, and the values that it takes along, go from block to block and from region to region."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mlir_lens.ir import Operation, Region, Value
from mlir_lens.ir.hooks import Hook, Interface


class Edge(NamedTuple):
    """One way that control may go. None, at either end, is the op itself."""

    source: Region | None
    target: Region | None
    inputs: Sequence[Value] = ()
    """The target's arguments, or the op's results, that receive values."""
    operands: Sequence[Value] = ()
    """What the op passes, where it is the source. A region's terminators say what they pass."""


class Carried(NamedTuple):
    """The values that a loop hands from one iteration to the next."""

    initial: Sequence[Value]
    arguments: Sequence[Value]
    yielded: Sequence[Value] = ()
    results: Sequence[Value] | None = None
    """None where the results are not the carried values."""


SuccessorOperands: Hook[Callable[[Operation, int], Sequence[Value]]] = Interface()
"""What a branch passes to the successor with that index."""
RegionEdges: Hook[Callable[[Operation], Iterable[Edge]]] = Interface()
"""Those from the op come first, then those of each region: the first faulty edge is the one reported.

The buffers among such an op's results and its regions' arguments are ones that it or its terminators were given.
"""
PassedOperands: Hook[Callable[[Operation], Sequence[Value]]] = Interface()
"""What a terminator passes along an edge, where that is not all its operands."""
CarriedValues: Hook[Callable[[Operation], Carried]] = Interface()
"""Of a loop."""
