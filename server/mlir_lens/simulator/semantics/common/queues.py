"""Work that the host gives to the device. A token stands for its stream, as it does once it is lowered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir_lens.simulator import access_checks
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.streams import Handle, Stream
from mlir_lens.simulator.values import Lanes, index


def handle_of(machine: Machine, token: Lanes) -> Handle:
    handles, number = machine.run.streams.handles, machine.uniform(token, "the stream")
    if not 0 <= number < len(handles):
        raise machine.fault("uses a stream or an event that was never created")
    return handles[number]


def token_for(machine: Machine, stream: Stream) -> Lanes:
    return index(machine.run.streams.new_handle(stream))


def stream_after(machine: Machine, tokens: Sequence[Lanes]) -> Stream:
    """That of the first token, which is made to wait for the others."""
    first, *others = [handle_of(machine, token).stream for token in tokens] or [Stream()]
    for other in others:
        first.wait_for(other.follows)
    return first


@contextmanager
def queued(machine: Machine, stream: Stream) -> Iterator[None]:
    """What runs inside is a task on that stream."""
    outer, machine.clock.task = machine.clock.task, machine.run.streams.enqueue(machine.op, stream)
    yield
    machine.clock.task = outer


def note_copy(machine: Machine, source: Lanes) -> None:
    """A driver has taken the data of a copy out of unregistered memory by the time that the call returns."""
    allocation = machine.run.memory.at(machine.uniform(source, "the buffer"))
    if allocation and allocation.only_for_host and machine.clock.task:
        machine.run.streams.uploads.wait_for(machine.clock.task.follows)


def register(machine: Machine, address: Lanes, *, is_reachable: bool) -> None:
    """A driver registers whole pages, so a part of a buffer stands for all of it."""
    start, verb = machine.uniform(address, "the buffer"), "registers" if is_reachable else "unregisters"
    if (allocation := machine.run.memory.at(start)) is None:
        raise access_checks.missing(machine, start, verb, 0)
    if not is_reachable:
        access_checks.require_idle(machine, allocation, verb)
    allocation.only_for_host = None if is_reachable else (machine.op, "it was unregistered here")
