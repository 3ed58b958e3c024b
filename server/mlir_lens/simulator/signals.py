"""How atomics pass on what threads have released, after the memory models of LLVM, PTX and Vulkan."""

from typing import NamedTuple

import numpy as np

from mlir_lens.simulator.clock import Clock, Fence, Scope
from mlir_lens.simulator.numbers import Array


class Turns(NamedTuple):
    """The accesses of one atomic op, sorted by their cell and then in the order in which they took effect."""

    lanes: Array
    cells: Array
    has_written: Array
    has_read: bool
    """A store has not, so it ends what earlier releases to its cell began."""


class Signals:
    """For each scope and each cell of an allocation, the state that has been released to it, and by whom last."""

    def __init__(self, clock: Clock, count: int) -> None:
        self._clock = clock
        self._count = count
        self._held: dict[Scope, Array] = {}

    def split_cells(self, parts: int) -> None:
        self._count *= parts
        self._held = {scope: np.repeat(held, parts, axis=1) for scope, held in self._held.items()}

    def overwrite(self, cells: Array) -> None:
        for held in self._held.values():
            held[0, cells] = 0

    def pass_on(self, turns: Turns, ordering: Fence, *, is_acted_upon: bool) -> None:
        clock, threads = self._clock, self._clock.numbers[turns.lanes]
        for scope, states in self._released(turns, ordering).items():
            if scope not in self._held and not states.any():
                continue
            found, releasers = self._queue_up(scope, turns, states)
            if is_acted_upon and turns.has_read:
                distance = clock.scope_between(threads, releasers)
                clock.observe(turns.lanes, found * (distance <= min(scope, ordering.scope)), distance)

    def _released(self, turns: Turns, ordering: Fence) -> dict[Scope, Array]:
        """What each access brings: the lane's last fences, and with `releases` all that it has done or seen."""
        clock = self._clock
        released = {scope: np.zeros(len(turns.lanes), np.int32) for scope in Scope}
        lanes = turns.lanes[turns.has_written]
        for scope in Scope:
            states = clock.fenced_states[scope, lanes]
            if ordering.releases and scope is ordering.scope and len(lanes):
                states = clock.states_released_by(lanes, ordering.memories)
            so_far = released[min(scope, ordering.scope)]
            so_far[turns.has_written] = clock.knowledge.joined(clock.now, so_far[turns.has_written], states)
        return released

    def _queue_up(self, scope: Scope, turns: Turns, states: Array) -> tuple[Array, Array]:
        """Adds these states to their cells. Gives the state that each access finds, and who released last to it."""
        clock = self._clock
        if scope not in self._held:
            self._held[scope] = np.zeros((2, self._count), np.int32)
        held = self._held[scope]
        found, releasers = held[:, turns.cells]
        if not len(givers := np.flatnonzero((states != 0) | (not turns.has_read))):
            return found, releasers
        cells, threads = turns.cells[givers], clock.numbers[turns.lanes[givers]]
        is_first = np.diff(cells, prepend=-1) != 0
        earlier = np.where(is_first, releasers[givers], np.roll(threads, 1))
        goes_on = turns.has_read & (clock.scope_between(threads, earlier) <= scope)
        left = clock.knowledge.accumulated(clock.now, states[givers], is_first | ~goes_on, found[givers] * goes_on)
        held[:, cells] = left, threads
        last = np.searchsorted(givers, np.arange(len(states))) - 1
        follows = (last >= 0) & (cells[last] == turns.cells)
        return np.where(follows, left[last], found), np.where(follows, threads[last], releasers)
