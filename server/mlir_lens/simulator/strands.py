"""Lanes that must wait for others: at an mbarrier, at a named barrier, or in a loop that spins on memory.

They leave the mask and take a copy of their values along, and the others go on in lockstep. When those have ended or
wait too, the oldest strand whose wait is over runs its op again, with all others that can go on at the same place.
An op that lanes run together holds them until the rest of their group has caught up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

import numpy as np

from mlir_lens.interfaces.loops import Running, RunsRegions
from mlir_lens.interfaces.threads import Level, Varies, Varying, group_of
from mlir_lens.ir import Operation, Region
from mlir_lens.simulator.faults import CannotRun, Fault, Remark
from mlir_lens.simulator.frames import Frame
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.table import Resumes
from mlir_lens.simulator.values import Datum, Lanes, padded

if TYPE_CHECKING:
    from mlir_lens.simulator.machine import Machine

_ACROSS_LANES = (Varying.SHUFFLE, Varying.REDUCTION, Varying.BROADCAST)
_MOST_NOTES = 4


class AllWait(Exception):
    """No lane is left to run the present op."""


class Wait(Protocol):
    def is_over(self) -> Array:
        """For each lane."""

    def explain(self, lane: int) -> str:
        """What the lane waits for."""


@dataclass(frozen=True)
class _Gathering:
    size: int
    needs_all: bool


class _Spin(Enum):
    BUSY = auto()
    IDLE = auto()
    """It has gone round without changing a value, and nobody else has done anything since."""


@dataclass(eq=False)
class _Strand:
    lanes: Array
    frame: Frame
    place: tuple[Operation, ...]
    """The op, and then the calls that have led to it."""
    reason: Wait | _Gathering | _Spin


def _region_of(op: Operation) -> Region:
    assert op.block
    assert op.block.region
    return op.block.region


def _may_repeat_for_ever(op: Operation) -> bool:
    """Whether a loop around it might end only when another thread acts. Any region with branches counts as one."""
    return any(
        RunsRegions.of(each.kind) is Running.WHILE or any(region.blocks[1:] for region in each.regions)
        for each in op.ancestors()
    )


def _position(strand: _Strand) -> list[tuple[int, int]]:
    """Sorts by the order of the text."""
    ops = [each for op in strand.place for each in (op, *op.ancestors())]
    return [(_region_of(op).blocks.index(op.block), op.block.ops.index(op)) for op in reversed(ops) if op.block]


def _are_alike(left: Datum, right: Datum, lanes: Array) -> bool:
    if left is right:
        return True
    if isinstance(left, tuple) and isinstance(right, tuple):
        return all(_are_alike(*each, lanes) for each in zip(left, right, strict=False))
    if isinstance(left, Lanes) and isinstance(right, Lanes):
        return not ((left.data != right.data) & padded(lanes, left.data.ndim)).any()
    return False


class Strands:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._strands: list[_Strand] = []
        self._waiting: Array | None = None
        self._polls: dict[Operation, tuple[Array, Datum]] = {}
        self._spinning: set[Operation] = set()
        self._is_forced = self._forces_next = False
        self._kernel_stack: list[int] = []
        self.calls = 0
        self.ended: Array = ~machine.batch.exists
        """The lanes that are known to have left the kernel."""

    def awake(self, lanes: Array) -> Array:
        return lanes if self._waiting is None else lanes & ~self._waiting

    # What ops ask for. Each may take lanes out of the mask, or raise `AllWait`, so ask before changing anything.

    def wait(self, wait: Wait) -> None:
        """The active lanes for which it is not over run the op again when it is."""
        self._suspend(self._machine.active & ~wait.is_over(), wait)

    def gather(self, size: int, *, needs_all: bool = True) -> None:
        """Holds each run of `size` threads of which some wait elsewhere."""
        if self._waiting is not None and not self._is_forced:
            self._suspend(self._machine.active & self._with_any(self._waiting, size), _Gathering(size, needs_all))

    def polled(self, address: Lanes, found: Lanes) -> Lanes:
        """Lanes that find the same twice may be spinning, so they let others run first next time. Gives `found`."""
        machine = self._machine
        op, active = machine.op, machine.active
        if machine.batch.launch is HOST or not any(result.users for result in op.results):
            return found
        last, self._polls[op] = self._polls.get(op), (active, (address, found))
        is_repeat = last and np.array_equal(last[0], active) and _are_alike(last[1], (address, found), active)
        if is_repeat and self._obstacle() is None and any(map(_may_repeat_for_ever, self._place())):
            self._spinning.add(op)
            machine.guards[self] = self._guard
        return found

    # Suspending

    def _with_any(self, flags: Array, size: int) -> Array:
        """The lanes whose group has a flagged one."""
        batch = self._machine.batch
        firsts, marked = batch.positions - batch.thread % size, np.zeros(batch.size, bool)
        marked[firsts[flags]] = True
        return np.asarray(marked[firsts])

    def _guard(self, op: Operation) -> None:
        self._is_forced, self._forces_next = self._forces_next, False
        launch = self._machine.batch.launch
        if op in self._spinning:
            self._spinning.clear()
            self._polls.clear()
            self._suspend(self._machine.active, _Spin.BUSY)
        elif (level := group_of(op)) is not None:
            self.gather(launch.lanes_per_block if level is Level.WORKGROUP else launch.subgroup_size)
        elif (varies := Varies.of(op.kind)) in _ACROSS_LANES or callable(varies):
            self.gather(launch.subgroup_size, needs_all=False)

    def _place(self) -> tuple[Operation, ...]:
        frames = self._machine.frame.with_callers()
        return self._machine.op, *(frame.caller[1] for frame in frames if frame.caller)

    def _obstacle(self) -> Operation | None:
        """An op around the present one that cannot be resumed."""
        for op, frame in zip(self._place(), self._machine.frame.with_callers(), strict=True):
            inner = op
            while _region_of(inner) is not frame.body and inner.parent:
                if not Resumes.of((inner := inner.parent).kind):
                    return inner
        return None

    def _suspend(self, lanes: Array, reason: Wait | _Gathering | _Spin) -> None:
        machine = self._machine
        if not lanes.any():
            return
        if obstacle := self._obstacle():
            raise CannotRun(machine.op, f"the simulator cannot let threads wait for others inside '{obstacle.name}'")
        for frame in machine.frame.with_callers():
            self._kernel_stack += frame.stack
            frame.stack.clear()
        self._strands.append(_Strand(lanes, machine.frame.copy(), self._place(), reason))
        self._waiting = lanes if self._waiting is None else self._waiting | lanes
        machine.guards[self] = self._guard
        machine.active = machine.active & ~lanes
        if not machine.active.any():
            raise AllWait

    # Resuming

    def finish(self) -> None:
        """Runs the lanes that wait to the kernel's end."""
        while self._waiting is not None:
            self.ended = ~self._waiting
            strand = self._next()
            before, calls = replace(strand, frame=strand.frame.copy()), self.calls
            self._resume(strand)
            if self._strands and calls == self.calls and self._has_not_moved(before, self._strands[-1]):
                self._strands[-1].reason = _Spin.IDLE
            else:
                for each in self._strands:
                    each.reason = _Spin.BUSY if each.reason is _Spin.IDLE else each.reason
        for address in self._kernel_stack:
            self._machine.run.memory.free(address)

    def _has_not_moved(self, before: _Strand, after: _Strand) -> bool:
        if not (before.reason is after.reason is _Spin.BUSY and before.place == after.place):
            return False
        return np.array_equal(before.lanes, after.lanes) and all(
            _are_alike(old.values.get(value), datum, after.lanes)
            for old, new in zip(before.frame.with_callers(), after.frame.with_callers(), strict=True)
            for value, datum in new.values.items()
        )

    def _ready(self, strand: _Strand) -> Array:
        reason = strand.reason
        if isinstance(reason, _Spin):
            return strand.lanes & (reason is _Spin.BUSY)
        if isinstance(reason, _Gathering):
            elsewhere = np.zeros_like(strand.lanes)
            for other in self._strands:
                if other.place != strand.place or not isinstance(other.reason, _Gathering):
                    elsewhere |= other.lanes
            return strand.lanes & ~self._with_any(elsewhere, reason.size)
        return strand.lanes & reason.is_over()

    def _next(self) -> _Strand:
        for strand in self._strands:
            if self._ready(strand).any():
                return self._take(strand.place, self._ready)
        gathered = {each: each.reason for each in self._strands if isinstance(each.reason, _Gathering)}
        stuck = [each for each in self._strands if each not in gathered]
        free = [each for each, reason in gathered.items() if not (reason.needs_all and stuck)]
        if not free:
            raise self._deadlock(stuck[0])
        self._forces_next = True  # the op itself says whether it can do without the others
        return self._take(min(free, key=_position).place, lambda each: each.lanes & (each in gathered))

    def _take(self, place: tuple[Operation, ...], lanes_of: Callable[[_Strand], Array]) -> _Strand:
        """Makes one strand of some lanes of those that are at this place."""
        parts = [(each, lanes) for each in self._strands if each.place == place and (lanes := lanes_of(each)).any()]
        taken = replace(parts[0][0], lanes=parts[0][1], frame=parts[0][0].frame.copy())
        for strand, lanes in parts[1:]:
            taken.frame.take_in(lanes, strand.frame)
            taken.lanes = taken.lanes | lanes
        for strand, lanes in parts:
            strand.lanes = strand.lanes & ~lanes
        self._strands = [each for each in self._strands if each.lanes.any()]
        assert self._waiting is not None
        self._waiting = self._waiting & ~taken.lanes if self._strands else None
        return taken

    def _resume(self, strand: _Strand) -> None:
        """From the inside out: the rest of the op's region, then of the op that has the region, and so on."""
        machine, op, has_run = self._machine, strand.place[0], False
        machine.frame, machine.active = strand.frame, strand.lanes
        self._polls.clear()
        self._spinning.clear()
        while True:
            frame, region = machine.frame, _region_of(op)
            results = machine.finish_region(region, op, has_run=has_run) if machine.active.any() else []
            if region is not frame.body and op.parent:
                op = machine.op = op.parent
                if machine.active.any() and (resume := Resumes.of(op.kind)):
                    results = resume(op, machine, region, results)
            else:
                self._kernel_stack += frame.stack
                if frame.caller is None:
                    return
                (machine.frame, op), results = frame.caller, frame.returned.values
                machine.active = self.awake(strand.lanes)
            if machine.active.any():
                machine.bind(op.results, results)
            has_run = True

    # Deadlocks

    def _describe(self, strand: _Strand) -> str:
        if isinstance(strand.reason, _Gathering):
            return "waits for the other threads"
        if isinstance(strand.reason, _Spin):
            return "spins on a value that no running thread changes"
        return strand.reason.explain(int(strand.lanes.argmax()))

    def _other_waits(self, stuck: _Strand) -> Iterator[Remark]:
        batch, seen = self._machine.batch, {stuck.place[0]}
        in_block = batch.block == batch.block[stuck.lanes.argmax()]
        for strand in self._strands:
            if strand.place[0] not in seen and (lanes := strand.lanes & in_block).any():
                seen.add(strand.place[0])
                thread = batch.launch.describe(batch.numbers[lanes.argmax()])
                yield strand.place[0], f"here {thread} {self._describe(replace(strand, lanes=lanes))}"

    def _deadlock(self, stuck: _Strand) -> Fault:
        machine, message = self._machine, f"deadlock: {self._describe(stuck)}"
        if isinstance(stuck.reason, _Spin) and machine.clock.task and machine.clock.task.op.results:
            reason = "it runs one launch at a time, and a thread of this asynchronous one spins here for ever"
            return CannotRun(stuck.place[0], f"the simulator cannot go on: {reason}")
        if isinstance(stuck.reason, _Spin) and not machine.batch.is_last:
            message += "; a later block need not start before this one ends"
        machine.op = stuck.place[0]
        return machine.fault(message, int(stuck.lanes.argmax()), list(self._other_waits(stuck))[:_MOST_NOTES])
