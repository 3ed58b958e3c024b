"""Tensors. One is held as `Lanes`, like a vector, so the ops that work on each element need nothing more.

All lanes hold one shape. The axes of an element that is a vector come last.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import MemRefType, Type, Value
from mlir_lens.simulator import access_checks, memrefs, numbers
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, MemRef, for_each_lane, index, padded, rearranged

_BYTES_WHILE_MADE = 16


def name_of(value: Value) -> str:
    return value.name if value.name.startswith("%") else "an operand"


def sizes_of(tensor: Lanes, type: Type) -> tuple[int, ...]:
    return tensor.data.shape[1 : tensor.data.ndim - len(numbers.shape_of(ir.element_of(type)))]


def integers(machine: Machine, given: Sequence[Lanes], what: str) -> list[int]:
    return [machine.uniform(each, what) for each in given]


def shape_given(machine: Machine, type: ir.TensorType, dynamic_sizes: Sequence[Lanes]) -> list[int]:
    given = iter(integers(machine, dynamic_sizes, "the size"))
    return [next(given) if size == ir.DYNAMIC else size for size in type.shape]


def splat(machine: Machine, element: Lanes, shape: Sequence[int]) -> Lanes:
    if min(shape, default=0) < 0:
        raise machine.fault(f"makes a tensor with the negative size {min(shape)}")
    machine.run.memory.require(prod(shape) * element.data.size * _BYTES_WHILE_MADE)

    def spread(data: Array) -> Array:
        lanes, *inner = data.shape
        return np.broadcast_to(data.reshape(lanes, *[1] * len(shape), *inner), (lanes, *shape, *inner))

    return rearranged(spread, element)


def with_shape(machine: Machine, tensor: Lanes, type: Type, shape: Sequence[int]) -> Lanes:
    """The same elements in the same order. `type` is the one that it has now."""
    sizes = sizes_of(tensor, type)
    if prod(sizes) != prod(shape) or min(shape, default=0) < 0:
        raise machine.fault(f"reshapes a tensor of shape {list(sizes)} to {list(shape)}")
    return rearranged(lambda data: data.reshape(len(data), *shape, *data.shape[1 + len(sizes) :]), tensor)


def as_result(machine: Machine, tensor: Lanes) -> Lanes:
    """It must have each size that the type of the running op's result states."""
    type = machine.op.result.typed(ir.TensorType)
    sizes = sizes_of(tensor, type)
    if not ir.have_compatible_shapes([type, type.with_shape(sizes)]):
        raise machine.fault(f"gives a tensor of shape {list(sizes)} as a {type!r}")
    return tensor


# Elements


def _place(
    machine: Machine, source: Value, tensor: Lanes, indices: Sequence[Lanes], mask: Array | None
) -> tuple[Array, ...]:
    """An index array for each axis, the lanes' first. What a lane or the mask leaves out points at the start."""
    rank, place = max((each.data.ndim for each in indices), default=1), []
    for axis, (each, size) in enumerate(zip(indices, sizes_of(tensor, source.type), strict=True)):
        machine.require_defined(each, "uses an index that is undefined", mask)
        given = padded(each.integers, rank)
        if (strays := given.view(np.uint64) >= size).any():
            if found := machine.first_active(strays if mask is None else strays & mask):
                stray = np.broadcast_to(given, (machine.batch.size, *given.shape[1:]))[found]
                where = f"dimension {axis} of {name_of(source)}" if indices[1:] else name_of(source)
                raise machine.fault(f"out of bounds: index {stray} in {where}, whose size is {size}", found[0])
            given = np.where(strays, 0, given)
        place.append(given)
    return padded(np.arange(len(tensor.data)), rank), *place


def extract(
    machine: Machine, source: Value, tensor: Lanes, indices: Sequence[Lanes], mask: Array | None = None
) -> Lanes:
    """An index may have further axes, which the result then has too."""
    place = _place(machine, source, tensor, indices, mask)
    if not tensor.data.size:
        shape = np.broadcast_shapes(*(each.shape for each in place)) + tensor.data.shape[len(place) :]
        return Lanes(np.zeros(shape, tensor.data.dtype))
    return rearranged(lambda data: data[place], tensor)


def writable(tensor: Lanes, lane_count: int) -> Lanes:
    """A copy for `put`."""
    return rearranged(lambda data: np.array(for_each_lane(data, lane_count)), tensor)


def put(
    machine: Machine, target: Value, tensor: Lanes, indices: Sequence[Lanes], value: Lanes, mask: Array | None = None
) -> None:
    """Changes a `writable` tensor. Where it has one row, all lanes write to that."""
    place = _place(machine, target, tensor, indices, mask)
    wanted = padded(machine.active, place[0].ndim)
    wanted, *arrays = np.broadcast_arrays(wanted if mask is None else wanted & mask, *place)
    shape = wanted.shape + tensor.data.shape[len(place) :]
    chosen = tuple(each[wanted] for each in arrays)
    tensor.data[chosen] = np.broadcast_to(padded(value.data, len(shape)), shape)[wanted]
    if value.undefined is not None or tensor.undefined is not None:
        tensor.undefined = tensor.causes
        tensor.undefined[chosen] = np.broadcast_to(padded(value.causes, len(shape)), shape)[wanted]


def inserted(
    machine: Machine, target: Value, tensor: Lanes, indices: Sequence[Lanes], value: Lanes, mask: Array | None = None
) -> Lanes:
    machine.run.memory.require(machine.batch.size * tensor.data[0].size * _BYTES_WHILE_MADE)
    result = writable(tensor, machine.batch.size)
    put(machine, target, result, indices, value, mask)
    return result


def with_window(tensor: Lanes, window: Sequence[slice], part: Lanes) -> Lanes:
    def replace(whole: Array, new: Array) -> Array:
        result = np.array(for_each_lane(whole, max(len(whole), len(new))))
        result[:, *window] = new
        return result

    return rearranged(replace, tensor, part)


# Buffers


def in_new_buffer(machine: Machine, tensor: Lanes, type: MemRefType, name: str) -> MemRef:
    """Undefined elements get some value, as those of a new buffer have."""
    shape = sizes_of(tensor, type)
    memref, size = memrefs.laid_out(type if type.has_rank else type.with_shape(shape), shape)
    address = machine.allocate(name, size, MemorySpace.PRIVATE)
    if machine.batch.launch is not HOST:
        machine.variables[address] = address
    memref = memref._replace(base=access_checks.made_here(machine, index(address)))
    memrefs.fill(machine, memref, type.element, Lanes(tensor.data))
    return memref
