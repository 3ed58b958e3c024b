"""Lays out the matrices of which no target says which lane holds what.

A run in which a lane can tell which elements it holds is repeated with other layouts, and must give the same.
"""

import random
import re
from collections.abc import Iterable
from functools import lru_cache
from math import prod

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Place
from mlir_lens.ir import Operation, Region, Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.numbers import Array

_MOST_ELEMENTS = 1 << 16
_ROUNDING = 2.0**-5
"""Of the greatest number in a buffer or a message. It leaves room for a sum of `f16`."""
_FRACTION = re.compile(r"(-?\d+\.\d+(?:[eE][-+]?\d+)?)")


@lru_cache(256)
def _dealt(seed: str, shape: Place, element: Type, lanes: int, positions: int, has_copies: bool) -> Fragment:
    """Like cards, in the order of the rows, or shuffled if there is a seed."""
    count = prod(shape)
    if count > min(_MOST_ELEMENTS, lanes * positions):
        raise Unsupported(f"it cannot spread a matrix of {count:,} elements over {lanes} lanes")
    order = random.Random(seed).sample(range(count), count) if seed else range(count)

    def place_of(lane: int, at: int) -> Place | None:
        turn = at * lanes + lane
        return divmod(order[turn % count], shape[1]) if has_copies or turn < count else None

    return Fragment("the matrix", shape, element, lanes, positions, place_of)


class OpaqueLayouts:
    def __init__(self, *, are_shuffled: bool = False) -> None:
        self.are_shuffled = are_shuffled
        self._are_used = False
        self._exposer: Operation | None = None

    def fragment(
        self, kind: str, shape: Place, element: Type, lanes: int, positions: int, *, has_copies: bool = False
    ) -> Fragment:
        """Matrices of one `kind` and shape are laid out alike."""
        self._are_used = True
        return _dealt(kind if self.are_shuffled else "", shape, element, lanes, positions, has_copies)

    def expose(self, op: Operation) -> None:
        """Notes that this op lets a lane read or set its own elements."""
        self._exposer = self._exposer or op

    def exposer(self, entered: Iterable[Region]) -> Operation | None:
        """The first such op, or else one at which each lane may choose a matrix of its own."""
        if self._exposer or not self._are_used:
            return self._exposer
        for op in (op for region in entered for block in region.blocks for op in block.ops):
            types = (*op.operand_types, *op.result_types)
            if ir.I1 in op.operand_types and any(numbers.held_as(type) is not type for type in types):
                return op
        return None


def are_close(first: Array, second: Array) -> bool:
    """Another layout may change the order of a sum. An element that it moves changes by far more."""
    if first.dtype.kind != "f" or first.shape != second.shape:
        return np.array_equal(first, second)
    reach = _ROUNDING * float(np.abs(first[np.isfinite(first)]).max(initial=0))
    return np.allclose(first.astype(np.float64), second.astype(np.float64), 0, reach, equal_nan=True)


def print_closely(first: str, second: str) -> bool:
    one, other = _FRACTION.split(first), _FRACTION.split(second)
    return one[::2] == other[::2] and are_close(np.array(one[1::2], float), np.array(other[1::2], float))
