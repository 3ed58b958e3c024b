"""The faults of an access that is within its bounds: nothing orders it, or the memory is not there for it."""

from typing import NamedTuple

import numpy as np

from mlir_lens.analysis.aliasing import PLACING_MEMORY
from mlir_lens.analysis.control_flow import closure
from mlir_lens.analysis.targets import declared_targets
from mlir_lens.ir import Operation
from mlir_lens.simulator.atomic_uses import only_computes, users_of
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import Allocation
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.races import Race
from mlir_lens.simulator.table import OnlyPrints
from mlir_lens.simulator.transfers import NEVER
from mlir_lens.simulator.values import Lanes

_DOING = {"reads": "reading", "read": "reading", "writes": "writing", "wrote": "writing", "updates": "updating"}


class Part(NamedTuple):
    """The accesses of an op that fall in one allocation."""

    allocation: Allocation
    places: Array
    """Where they are among all the op's elements, flattened."""
    cells: Array
    lanes: Array
    """One for each cell."""

    def describe(self, at: int) -> str:
        allocation = self.allocation
        return f"byte {int(self.cells[at]) * allocation.cells.itemsize % allocation.pitch} of {allocation.name}"


def missing(machine: Machine, address: int, verb: str, lane: int) -> Fault:
    """For an address that has no allocation."""
    if freed := machine.run.memory.freed_at(address):
        return machine.fault(f"use after free: {verb} {freed.name}", lane, [(freed.op, "it was freed here")])
    return machine.fault(f"{verb} through a pointer that is null, freed or stray", lane)


def made_here(machine: Machine, address: Lanes) -> Lanes:
    """What the host allocates in the ordinary way is out of a kernel's reach."""
    if machine.batch.launch is HOST:
        machine.run.memory.keep_for_host(int(address.integers[0]), (machine.op, "the host allocated it here"))
    return address


def named_here(machine: Machine, address: Lanes, variable: Operation, *, is_new: bool) -> Lanes:
    """A global is the host's, unless a kernel names it too, or the initializer of another global does."""
    if machine.batch.launch is not HOST or machine.op.enclosing(variable.name):
        machine.run.memory.keep_for_host(int(address.integers[0]), None)
    elif is_new and not variable.enclosing("gpu.module"):
        machine.run.memory.keep_for_host(int(address.integers[0]), (variable, "it is this global of the host"))
    return address


def leaves_placement_open(function: Operation) -> bool:
    """Whether its program names no chip and places no buffer, as is so just after bufferization."""
    ops = [function, *function.ancestors()][-1].walk()
    return not any(op.name in PLACING_MEMORY or (op.name == "gpu.module" and any(declared_targets(op))) for op in ops)


def require_reach(machine: Machine, allocation: Allocation, verb: str, lane: int) -> None:
    is_mapped = machine.run.maps_host_memory or machine.run.trusts_placement
    if allocation.only_for_host and machine.batch.launch is not HOST and not is_mapped:
        message = f"{verb} {allocation.name}, which is host memory that is not registered"
        advice = "pass it to gpu.host_register, or use gpu.alloc"
        raise machine.fault(f"{message}; {advice}", lane, [allocation.only_for_host])


def _require_waited_for(machine: Machine, part: Part, verb: str, action: str | None = None) -> None:
    task = machine.clock.task
    if found := part.allocation.pending.conflict(machine.run.streams, task, verb, part.cells):
        at, other, its_verb = found
        lack = "no token orders the two" if task else "no wait covers it"
        what = f"{action or f'{verb} {part.describe(at)}'}, which asynchronous work may still be {_DOING[its_verb]}"
        note = other.op, "that work was started here"
        machine.run.findings.report(machine.fault(f"{what}: {lack}", part.lanes[at], [note]))


def follow_streams(machine: Machine, part: Part, verb: str) -> None:
    """Checks it against the launches and copies that the host has not waited for, and records it if it is of one."""
    if part.allocation.pending.layers:
        _require_waited_for(machine, part, verb)
    if machine.clock.task:
        part.allocation.add_pending(machine.clock.task, verb, part.cells)


def require_idle(machine: Machine, allocation: Allocation, verb: str) -> None:
    if allocation.pending.layers:
        cells = np.arange(len(allocation.cells))
        _require_waited_for(machine, Part(allocation, cells, cells, cells * 0), "writes", f"{verb} {allocation.name}")


def free(machine: Machine, address: int) -> None:
    memory = machine.run.memory
    if freed := memory.freed_at(address):
        raise machine.fault(f"double free of {freed.name}", notes=[(freed.op, "it was first freed here")])
    if (allocation := memory.at(address)) is None:
        raise machine.fault("frees a buffer that has been freed")
    require_idle(machine, allocation, "frees")
    memory.free(address, machine.op)


def report(machine: Machine, part: Part, race: Race | None, verb: str) -> None:
    if race:
        machine.run.findings.report(_fault_of(machine, part, race, verb))


def _fault_of(machine: Machine, part: Part, race: Race, verb: str) -> Fault:
    launch, lane, access = machine.batch.launch, part.lanes[race.at], f"{verb} {part.describe(race.at)}"
    other = launch.describe(race.other)
    if race.time == NEVER:
        message = f"{access}, which an asynchronous operation may still be {_DOING[race.verb]}: no wait covers it"
        return machine.fault(message, lane, [(race.op, f"{other} started it here")])
    if race.other // launch.lanes_per_block != machine.batch.numbers[lane] // launch.lanes_per_block:
        lack = "in another block, with no release and acquire between"
    elif machine.clock.has_met_since(lane, race.other, race.time):
        lack = "before a barrier that does not fence this memory"
    elif race.is_asynchronous:
        lack = "asynchronously, with no barrier after that thread's wait"
    else:
        lack = "with no barrier between"
    message = f"race: {access}, which another thread {race.verb} {lack}"
    return machine.fault(message, lane, [(race.op, f"{other} {race.verb} it here")])


def _is_only_printed(op: Operation) -> bool:
    def further(user: Operation) -> list[Operation]:
        return users_of(user) if only_computes(user) else []

    ends = [user for user in closure(users_of(op), further) if not only_computes(user)]
    return bool(ends) and all((answer := OnlyPrints.of(end.kind)) and answer(end) for end in ends)


def read_uninitialized(machine: Machine, part: Part, at: int) -> int:
    """Of workgroup memory. Gives the cause for which the value is undefined, or 0 if this has been reported."""
    if _is_only_printed(machine.op):
        return machine.cause(f"it was read from {part.allocation.name} before any store")
    message = f"reads uninitialized workgroup memory: {part.describe(at)}"
    machine.run.findings.report(machine.fault(message, part.lanes[at]))
    return 0
