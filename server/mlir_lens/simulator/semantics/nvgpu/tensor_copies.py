"""The tensor maps and tensor copies of the nvgpu dialect."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.simulator import memrefs
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.hopper import bulk_copies, tensor_maps
from mlir_lens.simulator.semantics.hopper.lanes import predicate_of, predicated
from mlir_lens.simulator.semantics.nvgpu.mbarriers import barrier_of
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index

dialect = SimulatedDialect("nvgpu")
dialect.runs("nvgpu.tma.prefetch.descriptor", "nvgpu.tma.fence.descriptor")(nothing)


def start_of(machine: Machine, buffer: Value) -> Lanes:
    (memref,) = machine.read([buffer])
    return memrefs.address_of(memref, ir.element_of(buffer.type), [index(0)] * len(memref.sizes))


@dialect.runs("nvgpu.tma.create.descriptor")
def create(op: Operation, machine: Machine, tensor: MemRef, *box: Lanes) -> Lanes:
    return tensor_maps.create_as_stated(machine, tensor, op.result, [machine.uniform(each, "the box") for each in box])


def _boxes(op: Operation, machine: Machine) -> Iterator[bulk_copies.Copies]:
    (descriptor,) = machine.group(op, "tensorMapDescriptor")
    return bulk_copies.boxes(machine, start_of(machine, op.operands[0]), descriptor, machine.group(op, "coordinates"))


@dialect.runs("nvgpu.tma.async.load")
def load(op: Operation, machine: Machine, *_: Datum) -> None:
    with predicated(machine, predicate_of(op, machine)):
        bulk_copies.load(machine, _boxes(op, machine), barrier_of(op, machine), machine.group(op, "multicastMask"))


@dialect.runs("nvgpu.tma.async.store")
def store(op: Operation, machine: Machine, *_: Datum) -> None:
    with predicated(machine, predicate_of(op, machine)):
        bulk_copies.store(machine, _boxes(op, machine))
