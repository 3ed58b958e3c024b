"""Making memrefs, and finding their elements."""

from collections.abc import Sequence
from math import prod

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.ir import MemRefType, Value
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.simulator import accesses, alignment, layout
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, MemRef, derived, for_each_lane, index, padded


def name_of(value: Value) -> str:
    return value.name if value.name.startswith("%") else "a buffer"


def space_for(type: ir.Type, otherwise: MemorySpace) -> MemorySpace:
    """How it is allocated decides who has a copy of its own, unless it is workgroup memory."""
    return MemorySpace.WORKGROUP if space_of(type) is MemorySpace.WORKGROUP else otherwise


def row_major(sizes: Sequence[Lanes]) -> tuple[Lanes, ...]:
    strides = [index(1)]
    for size in sizes[:0:-1]:
        strides.insert(0, derived(strides[0].data * size.data, strides[0], size))
    return tuple(strides[: len(sizes)])


def laid_out(type: MemRefType, shape: Sequence[int]) -> tuple[MemRef, int]:
    """A memref of that type that has no memory yet, and the bytes that it needs."""
    if (stated := strides_and_offset(type)) is None:
        raise Unsupported(f"the layout of {type!r} is not strided")
    strides, offset, extent = list(stated[0]), max(stated[1], 0), 1
    for at in reversed(range(len(shape))):
        strides[at] = extent if strides[at] == ir.DYNAMIC else strides[at]
        extent += (shape[at] - 1) * strides[at]
    size = (offset + extent) * layout.size_of(type.element) if prod(shape) else 0
    fitting = [min(stride, 2**62) for stride in strides]  # a greater one is beyond any memory limit
    return MemRef(index(0), index(offset), tuple(map(index, shape)), tuple(map(index, fitting))), size


def shape_given(machine: Machine, type: MemRefType, dynamic_sizes: Sequence[Lanes]) -> list[int]:
    given = iter(dynamic_sizes)
    shape = [machine.uniform(next(given), "the size") if size == ir.DYNAMIC else size for size in type.shape]
    if min(shape, default=0) < 0:
        raise machine.fault(f"allocates a buffer with the negative size {min(shape)}")
    return shape


def on_stack(machine: Machine, value: Value, space: MemorySpace, dynamic_sizes: Sequence[Lanes] = ()) -> MemRef:
    type = value.typed(MemRefType)
    memref, size = laid_out(type, shape_given(machine, type, dynamic_sizes))
    return memref._replace(base=machine.allocate_on_stack(name_of(value), size, space))


def shape_of(machine: Machine, memref: MemRef) -> tuple[int, ...]:
    return tuple(machine.uniform(size, "the size") for size in memref.sizes)


def address_of(memref: MemRef, element: ir.Type, indices: Sequence[Lanes]) -> Lanes:
    """An index may be a vector, or have further axes."""
    rank = max((each.data.ndim for each in indices), default=1)
    position = padded(memref.offset.data, rank)
    for each, stride in zip(indices, memref.strides, strict=True):
        position = position + padded(each.data, rank) * padded(stride.data, rank)
    address = padded(memref.base.data, rank) + position * np.uint64(layout.size_of(element))
    return derived(address, memref.base, memref.offset, *indices)


def checked_address(
    machine: Machine, source: Value, indices: Sequence[Lanes], mask: Array | None = None, *, by_rows: bool = True
) -> Lanes:
    """Without `by_rows`, the last index may run on into the next row, and the caller checks the alignment.

    Any index may be out of bounds in one of AMD's buffers, where the hardware checks the offset.
    """
    (memref,) = machine.read([source])
    is_fat = ir.is_dialect_attr(source.typed(MemRefType).memory_space, "amdgpu.address_space")
    for axis, (each, size) in enumerate(zip(indices, memref.sizes, strict=True)):
        machine.require_defined(each, "uses an index that is undefined", mask)
        strays = each.data >= padded(size.data, each.data.ndim)
        if mask is not None:
            rank = max(strays.ndim, mask.ndim)
            strays = padded(strays, rank) & padded(mask, rank)
        if not is_fat and (by_rows or axis < len(indices) - 1) and (place := machine.first_active(strays)):
            count = machine.batch.size
            found = np.broadcast_to(padded(each.integers, strays.ndim), (count, *strays.shape[1:]))[place]
            limit = for_each_lane(size.integers, count)[place[0]]
            where = f"dimension {axis} of {name_of(source)}" if len(indices) > 1 else name_of(source)
            raise machine.fault(f"out of bounds: index {found} in {where}, whose size is {limit}", place[0])
    element = source.typed(MemRefType).element
    address = address_of(memref, element, indices)
    return alignment.checked(machine, address, element, mask) if by_rows else address


def all_addresses(machine: Machine, memref: MemRef, element: ir.Type) -> Lanes:
    shape = shape_of(machine, memref)
    positions = accesses.element_addresses(machine, index(0), shape, 1).integers
    axes = np.unravel_index(positions, shape) if shape and positions.size else [positions] * len(shape)
    return address_of(memref, element, [index(each) for each in axes])


def contents(machine: Machine, memref: MemRef, element: ir.Type) -> Lanes:
    held: Lanes = accesses.load(machine, element, all_addresses(machine, memref, element))
    return held


def fill(machine: Machine, memref: MemRef, element: ir.Type, value: Lanes) -> None:
    accesses.store(machine, element, all_addresses(machine, memref, element), value)


def copy(machine: Machine, source: MemRef, target: MemRef, element: ir.Type) -> None:
    if (shape := shape_of(machine, source)) != (other := shape_of(machine, target)):
        raise machine.fault(f"copies a buffer of shape {list(shape)} to one of shape {list(other)}")
    fill(machine, target, element, contents(machine, source, element))
