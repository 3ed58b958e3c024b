"""The asynchronous copies of single threads. Their tokens order nothing: only the count of groups is lowered."""

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.simulator import layout, memrefs
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import async_copies
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, index

dialect = SimulatedDialect("nvgpu")


def _start(op: Operation, machine: Machine, name: str, *, is_used: Lanes | None = None) -> Lanes:
    """A copy that reads nothing may name any place."""
    buffer: Value = op.operand(name)
    indices = machine.group(op, f"{name}Indices")
    with machine.only(machine.active if is_used is None else machine.active & is_used.flags):
        return memrefs.checked_address(machine, buffer, indices)


@dialect.runs("nvgpu.device_async_copy")
def copy(op: Operation, machine: Machine, *_: Datum) -> Lanes:
    element = op.operand("dst").typed(MemRefType).element
    width = 8 * layout.size_of(element) if isinstance(element, ir.VectorType) else ir.bit_width(element)
    count = next(iter(machine.group(op, "srcElements")), None)
    source_size = count and derived(count.data * np.uint64(width) // np.uint64(8), count)
    target, source = _start(op, machine, "dst"), _start(op, machine, "src", is_used=count)
    async_copies.copy(machine, target, source, op.integer("dstElements") * width // 8, source_size)
    return index(0)


@dialect.runs("nvgpu.device_async_create_group")
def create_group(op: Operation, machine: Machine, *_: Lanes) -> Lanes:
    async_copies.commit(op, machine)
    return index(0)


@dialect.runs("nvgpu.device_async_wait")
def wait(op: Operation, machine: Machine, _: Lanes) -> None:
    async_copies.wait(machine, op.integer("numGroups") if "numGroups" in op.attributes else 0)
