"""From the address of an array, a struct or a vector to that of a part."""

from collections.abc import Sequence

import numpy as np

from mlir_lens.ir import Type, Value
from mlir_lens.simulator import accesses, layout, numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.values import Lanes, derived, index, padded


def signed_index(machine: Machine, entry: int | Value) -> Lanes:
    if isinstance(entry, int):
        return index(entry)
    (value,) = machine.read([entry])
    return index(numbers.widened(value.data, entry.type, signed=True), value)


def stepped(address: Lanes, count: Lanes, stride: int) -> Lanes:
    rank = max(address.data.ndim, count.data.ndim)
    return derived(padded(address.data, rank) + padded(count.data, rank) * np.uint64(stride), address, count)


def descend(machine: Machine, address: Lanes, type: Type, path: Sequence[Lanes]) -> Lanes:
    for position in path:
        if fields := layout.fields_of(type):
            type, offset = fields[machine.uniform(position, "the field")]
            address = accesses.moved(address, offset)
        else:
            if numbers.held_as(type) is not type:
                machine.run.layouts.expose(machine.op)
            element = numbers.scalar_of(type)
            type, stride, _ = layout.array_of(type) or (element, layout.size_of(element), 0)
            address = stepped(address, position, stride)
    return address
