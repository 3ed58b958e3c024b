"""Counts what accesses cost from the addresses of a run, for those whose cost the text does not tell."""

from collections.abc import Iterator

import numpy as np

from mlir_lens.analysis.costs.counting import Cost, Piece, cost_of, worse
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.threads import Collective
from mlir_lens.ir import Operation
from mlir_lens.simulator.numbers import Array
from mlir_lens.targets import Chip
from mlir_lens.targets.banks import SECTOR_BYTES

_IDLE = -1


def _pieces(offsets: Array, size: int) -> Iterator[Piece]:
    """From those of a subgroup, by element and lane. Adjacent elements of the same lanes are one piece."""
    first, width = offsets[0], 0
    for element in offsets:
        if not np.array_equal(element, np.where(first == _IDLE, _IDLE, first + width)):
            yield Piece(width, tuple(None if each == _IDLE else each for each in first.tolist()))
            first, width = element, 0
        width += size
    yield Piece(width, tuple(None if each == _IDLE else each for each in first.tolist()))


class Meter:
    def __init__(self, chip: Chip, ops: set[Operation] | None = None) -> None:
        """It counts only for these ops, or the ops that they stand for, if they are given."""
        self._chip, self._origins = chip, None if ops is None else {op.origin for op in ops}
        self.worst: dict[tuple[Operation, MemorySpace], Cost] = {}

    def wants(self, op: Operation, space: MemorySpace) -> bool:
        """How a subgroup moves a matrix is the hardware's affair, and not as the simulator does it."""
        is_chosen = self._origins is None or op.origin in self._origins
        return is_chosen and space is not MemorySpace.PRIVATE and not Collective.of(op.kind)

    def note(
        self, op: Operation, space: MemorySpace, places: Array, offsets: Array, shape: tuple[int, int], *, writes: bool
    ) -> None:
        """`shape` has the number of each lane's elements, and their size. `places` count those of all lanes."""
        (count, size), lanes = shape, self._chip.subgroup_size
        subgroups, places = np.divmod(places, count * lanes)
        rows = np.unique(subgroups, return_inverse=True)[1]
        table = np.full((rows.max() + 1, count * lanes), _IDLE, np.int64)
        table[rows, places] = offsets
        starts = (
            np.where(table == _IDLE, offsets.max(), table).min(axis=1, keepdims=True) // SECTOR_BYTES * SECTOR_BYTES
        )
        distinct = np.unique(np.where(table == _IDLE, _IDLE, table - starts), axis=0, return_index=True)[1]
        for row in table[np.sort(distinct)]:
            elements = row.reshape(lanes, count).T
            pieces = list(_pieces(elements[(elements != _IDLE).any(axis=1)], size))
            cost = cost_of(pieces, space, self._chip, writes=writes)
            self.worst[op, space] = worse(self.worst.get((op, space)), cost)
