"""Addresses in workgroup memory as integers. They are small on a GPU, and programs keep only their low bits."""

import numpy as np

from mlir_lens.analysis.data_layout import rounded_up
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import split_addresses
from mlir_lens.simulator.values import Lanes, derived

_ALIGNMENT = 1024
"""That of the longest swizzle pattern."""


class Window:
    """Gives an allocation its place when it is first asked for. A gap keeps its end apart from the next start."""

    def __init__(self, machine: Machine) -> None:
        self._memory = machine.run.memory
        self._places: dict[int, int] = {}
        self.end = _ALIGNMENT

    def _place_of(self, start: int) -> int:
        if start not in self._places:
            allocation = self._memory.at(start)
            if allocation is None or allocation.space is not MemorySpace.WORKGROUP:
                return start
            self._places[start] = self.end
            self.end += rounded_up(allocation.size + 1, _ALIGNMENT)
        return self._places[start]

    def to_integer(self, pointer: Lanes) -> Lanes:
        """A pointer to other memory stays as it is."""
        starts, offsets = split_addresses(pointer.integers)
        distinct, which = np.unique(starts, return_inverse=True)
        places = np.array([self._place_of(start) for start in distinct.tolist()])
        return derived((places[which].reshape(offsets.shape) + offsets).view(np.uint64), pointer)

    def to_pointer(self, number: Lanes) -> Lanes:
        """A number outside the window stays as it is."""
        if not self._places:
            return number
        starts, places = np.array(list(self._places.items())).T
        found, at = number.integers, np.searchsorted(places, number.integers, "right") - 1
        pointers = np.where((at >= 0) & (found < self.end), starts[at] + found - places[at], found)
        return derived(pointers.view(np.uint64), number)
