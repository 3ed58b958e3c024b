"""The bufferization dialect. A tensor never shares a buffer's memory, so each conversion copies."""

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.simulator import memrefs, tensors
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.memref import free
from mlir_lens.simulator.semantics.tensor import empty
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index

dialect = SimulatedDialect("bufferization")
dialect.runs("bufferization.dealloc_tensor")(nothing)


@dialect.runs("bufferization.alloc_tensor")
def allocate(op: Operation, machine: Machine, *_: Lanes) -> Datum:
    copied = machine.group(op, "copy")
    return copied[0] if copied else empty(op, machine, *machine.group(op, "dynamic_sizes"))


@dialect.runs("bufferization.to_tensor")
def to_tensor(op: Operation, machine: Machine, buffer: MemRef) -> Lanes:
    return tensors.as_result(machine, memrefs.contents(machine, buffer, ir.element_of(op.result.type)))


@dialect.runs("bufferization.to_buffer")
def to_buffer(op: Operation, machine: Machine, tensor: Lanes) -> MemRef:
    return tensors.in_new_buffer(machine, tensor, op.result.typed(MemRefType), memrefs.name_of(op.result))


@dialect.runs("bufferization.clone")
def clone(op: Operation, machine: Machine, buffer: MemRef) -> MemRef:
    return to_buffer(op, machine, memrefs.contents(machine, buffer, ir.element_of(op.result.type)))


@dialect.runs("bufferization.materialize_in_destination")
def materialize(op: Operation, machine: Machine, source: Lanes, destination: Datum) -> list[Datum]:
    type, is_buffer = op.operands[0].type, isinstance(destination, MemRef)
    room = memrefs.shape_of(machine, destination) if is_buffer else tensors.sizes_of(destination, type)
    if (shape := tensors.sizes_of(source, type)) != room:
        raise machine.fault(f"shapes disagree: the source has {list(shape)}, and the destination {list(room)}")
    if is_buffer:
        memrefs.fill(machine, destination, ir.element_of(type), source)
    return [] if is_buffer else [source]


@dialect.runs("bufferization.dealloc")
def free_unless_retained(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    """Each result says whether its retained buffer is one that would have been freed."""
    listed = zip(machine.group(op, "memrefs"), machine.group(op, "conditions"), strict=True)
    owned = {
        machine.uniform(buffer.base, "the buffer"): buffer
        for buffer, condition in listed
        if machine.uniform(condition, "the condition")
    }
    retained = [machine.uniform(buffer.base, "the buffer") for buffer in machine.group(op, "retained")]
    for address, buffer in owned.items():
        if address not in retained:
            free(op, machine, buffer)
    return [index(address in owned) for address in retained]
