"""The structs that stand for memrefs, and the addresses of their elements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mlir_lens import ir
from mlir_lens.ir import DYNAMIC, MemRefType, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Refusal

_ALLOCATED, _ALIGNED, _OFFSET, _SIZES, _STRIDES = range(5)
_NO_SIGNED_OR_UNSIGNED_WRAP = 3
POINTER_BYTES = 8


def has_static_layout(type: MemRefType) -> bool:
    """Whether a pointer says all that the type does not."""
    if not type.has_static_shape:
        return False
    strides, offset = layout_of(type)
    return DYNAMIC not in (*strides, offset)


def descriptor_of(build: LlvmConverter, memref: Value) -> Descriptor | UnrankedDescriptor:
    """`memref` is a value of the source program."""
    return (Descriptor if memref.typed(MemRefType).has_rank else UnrankedDescriptor).of(build, memref)


@dataclass
class _Memref:
    build: LlvmConverter
    type: MemRefType
    value: Value

    @classmethod
    def of(cls, build: LlvmConverter, memref: Value) -> Self:
        """`memref` is a value of the source program."""
        return cls(build, memref.typed(MemRefType), build.converted(memref))


class Descriptor(_Memref):
    """Of a ranked memref: allocated and aligned pointers, offset, sizes and strides. A setter renews `value`."""

    @staticmethod
    def poison(build: LlvmConverter, type: MemRefType) -> Descriptor:
        return Descriptor(build, type, build.poison(build.convert_type(type)))

    @staticmethod
    def packed(build: LlvmConverter, type: MemRefType, fields: Sequence[Value]) -> Descriptor:
        """From the two pointers, the offset, all the sizes and all the strides."""
        descriptor = Descriptor.poison(build, type)
        descriptor.set_base(*fields[:_SIZES])
        for dimension in range(type.rank):
            descriptor.set_size(dimension, fields[_SIZES + dimension])
            descriptor.set_stride(dimension, fields[_SIZES + type.rank + dimension])
        return descriptor

    @staticmethod
    def from_static_shape(build: LlvmConverter, type: MemRefType, pointer: Value) -> Descriptor:
        if not has_static_layout(type):
            raise Refusal(f"{type!r} does not have a static shape and layout")
        strides, offset = layout_of(type)
        constants = [build.index_constant(number) for number in (offset, *type.shape, *strides)]
        return Descriptor.packed(build, type, [pointer, pointer, *constants])

    def allocated(self) -> Value:
        return self.build.extract_value(self.value, _ALLOCATED, hint="allocated")

    def aligned(self) -> Value:
        return self.build.extract_value(self.value, _ALIGNED, hint="aligned")

    def offset(self) -> Value:
        return self.build.extract_value(self.value, _OFFSET, hint="offset")

    def size(self, dimension: int) -> Value:
        return self.build.extract_value(self.value, _SIZES, dimension, hint=f"size{dimension}")

    def sizes(self) -> Value:
        """As one array."""
        return self.build.extract_value(self.value, _SIZES, hint="sizes")

    def stride(self, dimension: int) -> Value:
        return self.build.extract_value(self.value, _STRIDES, dimension, hint=f"stride{dimension}")

    def unpacked(self) -> list[Value]:
        """The fields that `packed` takes."""
        base, dimensions = (self.allocated(), self.aligned(), self.offset()), range(self.type.rank)
        return [*base, *map(self.size, dimensions), *map(self.stride, dimensions)]

    def set_base(self, allocated: Value, aligned: Value, offset: Value) -> None:
        self._set(allocated, _ALLOCATED)
        self._set(aligned, _ALIGNED)
        self._set(offset, _OFFSET)

    def set_size(self, dimension: int, size: Value) -> None:
        self._set(size, _SIZES, dimension)

    def set_stride(self, dimension: int, stride: Value) -> None:
        self._set(stride, _STRIDES, dimension)

    def _set(self, field: Value, *position: int) -> None:
        self.value = self.build.insert_value(self.value, field, *position)

    def first_element(self) -> Value:
        """The aligned pointer plus the offset."""
        build, (_, offset) = self.build, layout_of(self.type)
        aligned = self.aligned()
        if offset == 0:
            return aligned
        distance = self.offset() if offset == DYNAMIC else build.index_constant(offset)
        return build.gep(aligned, build.convert_type(self.type.element), distance, hint="base")

    def element_pointer(self, indices: Sequence[Value], *, is_in_bounds: bool = False) -> Value:
        """`indices` are converted. `is_in_bounds` marks the arithmetic as free of overflow, as `memref.load` does."""
        build, (strides, _) = self.build, layout_of(self.type)
        flags = ir.IntegerAttr(_NO_SIGNED_OR_UNSIGNED_WRAP if is_in_bounds else 0, ir.I32)
        base, linear = self.first_element(), None
        for dimension, (step, stride) in enumerate(zip(indices, strides, strict=False)):
            if stride != 1:
                factor = self.stride(dimension) if stride == DYNAMIC else build.index_constant(stride)
                step = build.like("llvm.mul", step, factor, hint=f"step{dimension}", overflowFlags=flags)
            linear = build.like("llvm.add", linear, step, hint="index", overflowFlags=flags) if linear else step
        if linear is None:
            return base
        return build.gep(base, build.convert_type(self.type.element), linear, no_wrap="inbounds|nuw" * is_in_bounds)


def element_pointer(
    build: LlvmConverter, memref: Value, indices: Sequence[Value], *, is_in_bounds: bool = False
) -> Value:
    """`memref` and `indices` are values of the source program."""
    return Descriptor.of(build, memref).element_pointer(build.all_converted(indices), is_in_bounds=is_in_bounds)


class UnrankedDescriptor(_Memref):
    """The rank, and the address of a ranked descriptor."""

    @staticmethod
    def packed(build: LlvmConverter, type: MemRefType, fields: Sequence[Value]) -> UnrankedDescriptor:
        return UnrankedDescriptor(build, type, build.pack(build.convert_type(type), fields))

    @staticmethod
    def on_stack(build: LlvmConverter, type: MemRefType, rank: Value) -> UnrankedDescriptor:
        """With room for a ranked descriptor, which is not filled in."""
        return UnrankedDescriptor.packed(build, type, [rank, build.alloca(ir.I8, ranked_descriptor_size(build, rank))])

    def rank(self) -> Value:
        return self.build.extract_value(self.value, 0, hint="rank")

    def ranked(self) -> Value:
        """The address of the ranked descriptor."""
        return self.build.extract_value(self.value, 1, hint="ranked")

    def unpacked(self) -> list[Value]:
        return [self.rank(), self.ranked()]

    def ranked_size(self) -> Value:
        return ranked_descriptor_size(self.build, self.rank())

    def allocated(self) -> Value:
        return self.build.load(self.build.types.pointer_into(self.type), self.ranked(), hint="allocated")

    def aligned(self) -> Value:
        return self.build.load(self.build.types.pointer_into(self.type), self._field_address(_ALIGNED), hint="aligned")

    def offset(self) -> Value:
        return self.build.load(self.build.types.index, self.offset_address(), hint="offset")

    def set_pointers(self, allocated: Value, aligned: Value) -> None:
        self.build.store(allocated, self.ranked())
        self.build.store(aligned, self._field_address(_ALIGNED))

    def offset_address(self) -> Value:
        return self._field_address(_OFFSET)

    def _field_address(self, pointers_before: int) -> Value:
        return self.build.gep(self.ranked(), self.build.types.pointer_into(self.type), pointers_before)


def ranked_descriptor_size(build: LlvmConverter, rank: Value) -> Value:
    """In bytes: two pointers, the offset, and a size and a stride for each dimension."""
    one, two = build.index_constant(1), build.index_constant(2)
    pointers = build.like("llvm.mul", two, build.index_constant(POINTER_BYTES))
    index_count = build.like("llvm.add", build.like("llvm.mul", two, rank), one)
    indices = build.like("llvm.mul", index_count, build.index_constant((build.types.index.width + 7) // 8))
    return build.like("llvm.add", pointers, indices, hint="bytes")
