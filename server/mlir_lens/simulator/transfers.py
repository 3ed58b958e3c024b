"""Asynchronous operations of a kernel. Their accesses happen at once, and count as pending until a wait."""

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.numbers import Array

NEVER = np.iinfo(np.int32).max


class Transfer:
    """One execution of an asynchronous op. Each lane that ran it has a share: the accesses that it made."""

    def __init__(self, op: Operation, time: int, lanes: Array) -> None:
        self.op = op
        self.stamp = -time
        """What its accesses are recorded with, in place of a time."""
        self.pending: Array = lanes.copy()
        self.completed: Array = np.broadcast_to(np.int32(NEVER), lanes.shape)
        """When each lane waited for its share."""

    def complete(self, lanes: Array, time: int) -> None:
        lanes = lanes & self.pending
        if (lanes == self.pending).all() and self.completed.min() == NEVER:
            self.completed = np.broadcast_to(np.int32(time), lanes.shape)  # the usual case takes no room
        else:
            self.completed = np.where(lanes, np.int32(time), self.completed)
        self.pending = self.pending & ~lanes
        if not self.pending.any():
            self.pending = np.broadcast_to(False, lanes.shape)


class CommitGroups:
    """The transfers of one kind, which each thread gathers into groups and waits for in order."""

    def __init__(self, size: int) -> None:
        self._committed = np.zeros(size, np.int32)
        self._group_of: dict[Transfer, Array] = {}

    @property
    def unfinished(self) -> list[Transfer]:
        return list(self._group_of)

    def add(self, transfer: Transfer) -> None:
        self._group_of[transfer] = self._committed

    def commit(self, lanes: Array) -> None:
        self._committed = self._committed + lanes

    def complete(self, lanes: Array, newest_left: int, time: int) -> None:
        """What has not been committed stays pending too."""
        for transfer, group in list(self._group_of.items()):
            if (covered := lanes & transfer.pending & (group < self._committed - newest_left)).any():
                transfer.complete(covered, time)
            if not transfer.pending.any():
                del self._group_of[transfer]
