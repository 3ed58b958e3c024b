"""PTX's `cp.async`: each thread copies a few bytes to workgroup memory, and later waits for groups of its copies."""

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import accesses, alignment
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.values import Lanes, padded

KIND = "cp.async"
_WORD = 4


def copy(machine: Machine, target: Lanes, source: Lanes, size: int, source_size: Lanes | None = None) -> None:
    """It reads only `source_size` bytes, and fills the rest with zeros."""
    piece, is_read = _WORD, None
    if source_size is not None:
        machine.require_defined(source_size, "copies a number of bytes that is undefined")
        machine.forbid(source_size.data > size, f"reads more bytes than the {size} that it copies")
        piece = next(each for each in (_WORD, 2, 1) if not machine.first_active(source_size.data % each != 0))
        is_read = np.arange(0, size, piece) < padded(source_size.integers, 2)
    why = f"which an asynchronous copy of {size} bytes needs"
    alignment.require(machine, target, size, why)
    alignment.require(machine, source, size, why, is_read)
    type = ir.IntegerType(8 * piece)
    targets, sources = (accesses.element_addresses(machine, each, (size // piece,), piece) for each in (target, source))
    with machine.clock.asynchronously(machine.op, machine.active, KIND):
        accesses.store(machine, type, targets, accesses.load(machine, type, sources, is_read))


def commit(op: Operation, machine: Machine) -> None:
    machine.clock.groups[KIND].commit(machine.active)


def wait(machine: Machine, newest_left: int) -> None:
    machine.clock.wait_for_groups(machine.op, machine.active, KIND, newest_left)
