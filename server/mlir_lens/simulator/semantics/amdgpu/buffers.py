"""Accesses to a memref through a buffer resource."""

from functools import reduce

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import layout, memrefs
from mlir_lens.simulator.buffer_resources import Resource
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.rocdl import buffers
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, derived, index

dialect = SimulatedDialect("amdgpu")


def _first_element(memref: MemRef, element: ir.Type) -> Lanes:
    return memrefs.address_of(memref, element, [index(0)] * len(memref.sizes))


def _byte_count(memref: MemRef, element: ir.Type) -> Lanes:
    """As far as its widest dimension reaches."""
    spans = [size.integers * stride.integers for size, stride in zip(memref.sizes, memref.strides, strict=True)]
    return index(reduce(np.maximum, spans or [np.ones(1, np.int64)]) * layout.size_of(element), *memref.sizes)


def _resource(op: Operation, machine: Machine, base: Lanes, size: Lanes) -> Resource:
    return buffers.resource_of(machine, base, size, is_checked=op.attributes.get("boundsCheck") is not ir.FALSE)


@dialect.runs("amdgpu.fat_raw_buffer_cast")
def cast(op: Operation, machine: Machine, source: MemRef, *_: Lanes) -> MemRef:
    element = ir.element_of(op.result.type)
    (size,) = machine.group(op, "validBytes") or [_byte_count(source, element)]
    if "resetOffset" in op.attributes:
        source = source._replace(base=_first_element(source, element), offset=index(0))
    return source._replace(base=machine.run.buffers.pointer_to(_resource(op, machine, source.base, size)))


@dialect.runs(*(f"amdgpu.raw_buffer_{kind.replace('.', '_')}" for kind in buffers.KINDS))
def access(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    (memref,), element = machine.group(op, "memref"), ir.element_of(op.operand("memref").type)
    resource = _resource(op, machine, _first_element(memref, element), _byte_count(memref, element))
    start = index(op.integer("indexOffset") if "indexOffset" in op.attributes else 0)
    offset = memrefs.address_of(memref._replace(base=index(0), offset=start), element, machine.group(op, "indices"))
    (steps,) = machine.group(op, "sgprOffset") or [index(0)]
    shift = derived(steps.data * np.uint64(layout.size_of(element)), steps)
    return buffers.access(op, machine, resource, offset, shift, operands[: op.kind.operands.index["memref"]])
