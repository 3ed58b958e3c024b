"""Runs a region at each point of some loops. On the host, points that do not depend on each other run as lanes."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from mlir_lens.analysis.calls import callee_of, run_by
from mlir_lens.analysis.effects import own_effects
from mlir_lens.ir import Operation, TensorType
from mlir_lens.passes.captures import captured_by
from mlir_lens.simulator.clock import Clock
from mlir_lens.simulator.frames import Frame
from mlir_lens.simulator.grid import HOST, Batch
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.values import Lanes, index

_MOST_LANES = 1 << 14


def _only_computes(op: Operation) -> bool:
    if any(isinstance(type, TensorType) for type in op.result_types):
        return False  # its shape may differ from point to point
    if callee := callee_of(op):
        return bool(callee.regions[0].blocks)
    return (effects := own_effects(op)) is not None and not effects


def may_run_at_once(machine: Machine, op: Operation) -> bool:
    """Whether the lanes are free for the points of the op, and nothing that its region does shows their order."""
    return machine.batch.size == 1 and all(
        _only_computes(inner) for owner in run_by(op) for child in owner.children() for inner in child.walk()
    )


def points_as_lanes(host: Machine, op: Operation, sizes: Sequence[int]) -> Iterator[tuple[Machine, list[Lanes]]]:
    """For each batch of points: a machine that knows what the op's regions use, and the counter of each loop."""
    captured, count = captured_by(op), prod(sizes)
    for first in range(0, count, _MOST_LANES):
        numbers = np.arange(first, min(first + _MOST_LANES, count))
        machine = Machine(host.run, Batch(HOST, 0, len(numbers)), Clock(HOST), op)
        machine.frame = Frame(dict(zip(captured, host.read(captured), strict=True)), depth=host.frame.depth)
        yield machine, list(map(index, np.unravel_index(numbers, sizes))) if sizes else []
