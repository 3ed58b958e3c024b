"""What threads have learnt of each other's accesses through releases and acquires.

A state is a number that stands for a set of accesses, and 0 for none. States are made for many lanes at once, each from
earlier ones, and are looked into only when barriers do not explain an access. Most launches never look.
"""

import heapq
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.numbers import Array

_MOST_BYTES = 128 << 20
_BYTES_FOR_ARRAYS = 300


class Released(NamedTuple):
    """For each of some threads, up to when it answers for whose accesses. Times have a row for each memory."""

    threads: Array
    own: Array
    subgroup: Array
    block: Array


class _States(NamedTuple):
    """Those that were made together."""

    time: int
    parts: Array
    """For each, the earlier states that it includes."""
    released: Released | None = None
    finished: tuple[int, Array] | None = None
    """The stamp of a transfer, and for each state the thread whose share of it has finished."""


class _Contents:
    """What has been found in a state so far, from the latest of its parts backwards."""

    def __init__(self, state: int) -> None:
        self.state = state
        self.unvisited, self.seen = [-state], {state}
        self.times: dict[tuple[int, int, int], int] = {}
        """By the memory, the number of threads in a group, and the group."""
        self.finished: set[tuple[int, int]] = set()

    def add(self, state: int) -> None:
        if state and state not in self.seen:
            self.seen.add(state)
            heapq.heappush(self.unvisited, -state)


class Knowledge:
    def __init__(self, launch: Launch) -> None:
        self._group_sizes = 1, launch.subgroup_size, launch.lanes_per_block
        self._made: list[_States] = []
        self._firsts: list[int] = []
        self._next = 1
        self._bytes = 0
        self._contents = _Contents(0)

    @property
    def is_empty(self) -> bool:
        return not self._made

    @property
    def is_full(self) -> bool:
        """Then it takes no more, and a state that is not 0 may hold anything."""
        return self._bytes > _MOST_BYTES

    def _add(self, states: _States) -> Array:
        if self.is_full or not len(states.parts):
            return np.ones(len(states.parts), np.int32)
        self._made.append(states)
        self._firsts.append(first := self._next)
        self._next += len(states.parts)
        self._bytes += _BYTES_FOR_ARRAYS + states.parts.nbytes + sum(each.nbytes for each in states.released or ())
        return np.arange(first, self._next, dtype=np.int32)

    def with_released(self, time: int, states: Array, released: Released) -> Array:
        return self._add(_States(time, states[:, None], released))

    def with_finished(self, time: int, states: Array, stamp: int, threads: Array) -> Array:
        return self._add(_States(time, states[:, None], finished=(stamp, threads)))

    def joined(self, time: int, left: Array, right: Array) -> Array:
        result: Array = np.maximum(left, right)
        if (both := (left != right) & (left != 0) & (right != 0)).any():
            pairs, which = np.unique(left[both].astype(np.int64) << 32 | right[both], return_inverse=True)
            result[both] = self._add(_States(time, pairs.view(np.int32).reshape(-1, 2)))[which]
        return result

    def accumulated(self, time: int, states: Array, is_first: Array, initial: Array | int = 0) -> Array:
        """Each state with those before it in its queue. A queue begins at `is_first`, with `initial`."""
        earlier = np.where(is_first, initial, np.arange(len(states)) + self._next - 1)
        return self._add(_States(time, np.stack([states, earlier], axis=1).astype(np.int32)))

    def united(self, time: int, states: Array) -> int:
        distinct = np.unique(states[states != 0])
        return int(self._add(_States(time, distinct[None]))[0] if len(distinct) > 1 else distinct.sum())

    def holds(self, states: Array, memory: int, threads: Array, stamps: Array) -> Array:
        """For each state, whether it has the access that this thread made with this stamp."""
        if self.is_full:
            return np.ones(len(states), bool)
        found = np.zeros(len(states), bool)
        order = np.argsort(states, kind="stable")
        for chosen in np.split(order, np.flatnonzero(np.diff(states[order])) + 1):
            contents = self._look_into(int(states[chosen[0]]), int(np.abs(stamps[chosen]).min()))
            asked, which = np.unique(stamps[chosen].astype(np.int64) << 32 | threads[chosen], return_inverse=True)
            answers = [self._has(contents, memory, each & 0xFFFFFFFF, each >> 32) for each in asked.tolist()]
            found[chosen] = np.array(answers)[which]
        return found

    def _has(self, contents: _Contents, memory: int, thread: int, stamp: int) -> bool:
        if stamp < 0:
            return (thread, stamp) in contents.finished
        return any(contents.times.get((memory, size, thread // size), 0) >= stamp for size in self._group_sizes)

    def _find(self, state: int) -> tuple[_States, int]:
        at = bisect_right(self._firsts, state) - 1
        return self._made[at], state - self._firsts[at]

    def _parts_down_to(self, state: int, lowest: int) -> Iterator[int]:
        walk = _Contents(state)
        while walk.unvisited and (part := -heapq.heappop(walk.unvisited)) >= lowest:
            yield part
            states, row = self._find(part)
            for each in states.parts[row].tolist():
                walk.add(each)

    def _look_into(self, state: int, earliest: int) -> _Contents:
        """A lock or a counter makes a chain of states. Going on from the last look keeps that linear."""
        contents = self._contents
        if contents.state and contents.state in self._parts_down_to(state, contents.state):
            contents.state = state
            contents.add(state)
        else:
            contents = self._contents = _Contents(state)
        while contents.unvisited:
            states, row = self._find(-contents.unvisited[0])
            if states.time < earliest:
                break
            heapq.heappop(contents.unvisited)
            self._collect(contents, states, row)
        return contents

    def _collect(self, contents: _Contents, states: _States, row: int) -> None:
        for part in states.parts[row].tolist():
            contents.add(part)
        if states.finished:
            contents.finished.add((int(states.finished[1][row]), states.finished[0]))
        if states.released:
            thread = int(states.released.threads[row])
            for size, times in zip(self._group_sizes, states.released[1:], strict=True):
                for memory, time in enumerate(times[:, row].tolist()):
                    if time > contents.times.get(key := (memory, size, thread // size), 0):
                        contents.times[key] = time
