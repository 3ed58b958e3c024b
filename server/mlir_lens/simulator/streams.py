"""The work that the host has queued. Each task runs at once, and its accesses count as pending until a wait."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.numbers import Array


class Stream:
    """It runs its tasks in order."""

    def __init__(self) -> None:
        self.follows: Progress = {}
        """What its next task comes after. It is replaced, never changed, so tasks and events may keep it."""
        self.finished = 0
        """The number of its last task that the host has waited for."""

    def wait_for(self, progress: "Progress") -> None:
        latest = {**progress, **{each: max(last, progress.get(each, 0)) for each, last in self.follows.items()}}
        self.follows = {each: last for each, last in latest.items() if last > each.finished}


Progress = dict[Stream, int]
"""For some streams, the number of a task."""


def finish(progress: Progress) -> None:
    for stream, last in progress.items():
        stream.finished = max(stream.finished, last)


class Task(NamedTuple):
    number: int
    op: Operation
    stream: Stream
    follows: Progress

    def precedes(self, other: "Task | None") -> bool:
        """None stands for what the host does now."""
        return self.number <= max(self.stream.finished, other.follows.get(self.stream, 0) if other else 0)


@dataclass
class Handle:
    """A token, or a stream or an event of the runtime."""

    stream: Stream
    recorded: Progress
    """How far the stream was when this was made."""


class Streams:
    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.handles: list[Handle] = [Handle(Stream(), {})]
        """By their numbers. The first is the default stream, whose pointer is null."""
        self.uploads = Stream()
        """It follows each copy out of the host's memory."""

    def new_handle(self, stream: Stream) -> int:
        self.handles.append(Handle(stream, stream.follows))
        return len(self.handles) - 1

    def enqueue(self, op: Operation, stream: Stream) -> Task:
        stream.wait_for({stream: (number := len(self.tasks) + 1)})
        self.tasks.append(task := Task(number, op, stream, stream.follows))
        return task

    def finish_all(self) -> None:
        finish({task.stream: task.number for task in self.tasks})


@dataclass
class _Layer:
    """Accesses of one kind, by tasks of which each follows the one before."""

    verb: str
    last: Task
    numbers: Array
    """For each cell, that of the last task to access it, or 0."""


@dataclass
class PendingAccesses:
    """Those to one allocation."""

    layers: list[_Layer] = field(default_factory=list)

    def split_cells(self, parts: int) -> None:
        for layer in self.layers:
            layer.numbers = np.repeat(layer.numbers, parts)

    def conflict(self, streams: Streams, task: Task | None, verb: str, cells: Array) -> tuple[int, Task, str] | None:
        """The first of these cells that a task has accessed which `task` does not follow; that task; and how."""
        self.layers = [layer for layer in self.layers if not layer.last.precedes(None)]
        for layer in self.layers:
            if layer.last.precedes(task) or (verb == layer.verb and verb != "writes"):
                continue
            numbers = layer.numbers[cells]
            for number in np.unique(numbers[numbers != 0]).tolist():
                if not (other := streams.tasks[number - 1]).precedes(task):
                    return int((numbers == number).argmax()), other, layer.verb
        return None

    def add(self, task: Task, verb: str, cells: Array, count: int) -> None:
        layer = next((each for each in self.layers if each.verb == verb and each.last.precedes(task)), None)
        if layer is None:
            self.layers.append(layer := _Layer(verb, task, np.zeros(count, np.int32)))
        layer.last, layer.numbers[cells] = task, task.number
