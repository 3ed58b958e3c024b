"""A tensor map tells the tensor memory accelerator where a tensor lies, and which boxes of it to copy."""

import struct
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.dialects.nvgpu.types import tensor_map_of
from mlir_lens.ir import Value
from mlir_lens.simulator import accesses, alignment, layout, memrefs
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, MemRef, index

UNIT = 16
"""The bytes that a swizzle moves together. Addresses and strides are multiples of it."""
SWIZZLES = {"none": UNIT, "swizzle_32b": 32, "swizzle_64b": 64, "swizzle_128b": 128}
"""The bytes in a row of each pattern, in the order of CUDA's codes."""
_HIGHEST_RANK = 5
_LONGEST_BOX = 256
_MARK = b"tensor map"
_RECORD = struct.Struct("<10s3B?xx5Hq5I5q34x")
"""CUDA keeps its own encoding secret. Ours has the same 128 bytes."""


def swizzled(addresses: Array, row_bytes: int | Array) -> Array:
    """The number of a 128-byte line picks how the units in it are exchanged."""
    return np.asarray(addresses ^ ((addresses >> 7) % (row_bytes // UNIT) * UNIT))


class TensorMap(NamedTuple):
    """Dimensions start with the innermost, as the coordinates of a copy do. Strides are in bytes."""

    base: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    box: tuple[int, ...]
    element_size: int
    row_bytes: int
    fills_with_nan: bool

    @property
    def byte_count(self) -> int:
        return prod(self.box) * self.element_size

    def faults(self) -> Iterator[str]:
        """What CUDA's driver refuses."""
        if not 1 <= len(self.sizes) <= _HIGHEST_RANK or len(self.box) != len(self.sizes):
            yield f"the tensor has rank {len(self.sizes)} and the box {len(self.box)}; both need one from 1 to 5"
        if not all(1 <= size < 2**32 for size in self.sizes):
            yield "each dimension of the tensor needs a size of at least 1 that fits 32 bits"
        if self.strides[0] != self.element_size and self.sizes[0] > 1:
            yield "the last dimension of the tensor must be contiguous"
        if strays := [stride for stride in self.strides[1:] if stride % UNIT or stride < 0]:
            yield f"the tensor has a stride of {strays[0]} bytes, which is no multiple of {UNIT}"
        if not all(1 <= size <= _LONGEST_BOX for size in self.box):
            yield f"each size of the box must be from 1 to {_LONGEST_BOX}"
        if (row := self.box[0] * self.element_size) % UNIT:
            yield f"a row of the box has {row} bytes, which is no multiple of {UNIT}"
        if UNIT < self.row_bytes < row:
            yield f"a row of the box has {row} bytes, and the swizzle allows {self.row_bytes}"

    def encoded(self) -> bytes:
        padding = (0,) * (_HIGHEST_RANK - len(self.box))
        header = _MARK, len(self.box), self.element_size, self.row_bytes, self.fills_with_nan
        return _RECORD.pack(*header, *self.box, *padding, self.base, *self.sizes, *padding, *self.strides, *padding)


def create(
    machine: Machine, tensor: MemRef, element: ir.Type, box: list[int], row_bytes: int, *, fills_with_nan: bool
) -> Lanes:
    """Gives a pointer to the map. `box` is in the order of the memref's dimensions."""
    size, start = layout.size_of(element), memrefs.address_of(tensor, element, [index(0)] * len(tensor.sizes))
    alignment.require(machine, start, UNIT, "which a tensor map needs")
    strides = tuple(machine.uniform(each, "a stride") * size for each in tensor.strides[::-1])
    base, sizes = machine.uniform(start, "the tensor"), memrefs.shape_of(machine, tensor)[::-1]
    map = TensorMap(base, sizes, strides, tuple(box[::-1]), size, row_bytes, fills_with_nan)
    if reason := next(map.faults(), None):
        raise machine.fault(f"cannot make a tensor map: {reason}")
    if fills_with_nan and not isinstance(element, ir.FloatType):
        raise machine.fault("cannot make a tensor map: only a tensor of floats can be filled with NaN")
    if len(box) > 1 and UNIT < row_bytes != box[-1] * size:
        raise Unsupported("the rows of the box are shorter than those of its swizzle")
    address = index(machine.allocate("a tensor map", _RECORD.size, MemorySpace.GLOBAL))
    words = np.frombuffer(map.encoded(), np.uint64)[None]
    accesses.store(machine, ir.VectorType(words.shape[1:], ir.I64), address, Lanes(words))
    return address


def create_as_stated(machine: Machine, tensor: MemRef, descriptor: Value, box: list[int] | None = None) -> Lanes:
    """For a value of the nvgpu dialect's type."""
    stated = tensor_map_of(descriptor)
    if stated.interleave != "none":
        raise Unsupported("it has no interleaved layouts")
    box, is_nan = list(stated.tile.shape) if box is None else box, stated.out_of_bounds == "nan"
    return create(machine, tensor, stated.tile.element, box, SWIZZLES[stated.swizzle], fills_with_nan=is_nan)


def read(machine: Machine, address: int, lane: int) -> TensorMap:
    record = accesses.bytes_at(machine, address, lane)[: _RECORD.size]
    if len(record) < _RECORD.size or not record.startswith(_MARK):
        raise machine.fault("copies with a descriptor that is not a tensor map", lane)
    _, rank, element_size, row_bytes, fills_with_nan, *fields = _RECORD.unpack(record)
    box, sizes, strides = (tuple(fields[start : start + rank]) for start in (0, 6, 11))
    return TensorMap(fields[5], sizes, strides, box, element_size, row_bytes, fills_with_nan)
