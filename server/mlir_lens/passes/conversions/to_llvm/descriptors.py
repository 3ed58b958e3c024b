"""The structs that stand for memrefs, and the addresses of their elements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

from mlir_lens import ir
from mlir_lens.ir import DYNAMIC, MemRefType, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Refusal

_ALLOCATED, _ALIGNED, _OFFSET, _SIZES, _STRIDES = range(5)
_NO_SIGNED_OR_UNSIGNED_WRAP = 3
POINTER_BYTES = 8

Field = Value | int
"""A number becomes a constant just before it is set."""


def has_static_layout(type: MemRefType) -> bool:
    """Whether a pointer says all that the type does not."""
    if not type.has_static_shape:
        return False
    strides, offset = layout_of(type)
    return DYNAMIC not in (*strides, offset)


def as_index(build: LlvmConverter, field: Field) -> Value:
    return field if isinstance(field, Value) else build.index_constant(field)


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
    def filled(build: LlvmConverter, type: MemRefType, fields: Iterable[Field]) -> Descriptor:
        """From the two pointers, the offset, and the size and stride of each dimension in turn.

        Each is taken only when it is set, so the ops of an iterator come between those that set.
        """
        descriptor = Descriptor.poison(build, type)
        layout = ((part, dimension) for dimension in range(type.rank) for part in (_SIZES, _STRIDES))
        for position, field in zip([(_ALLOCATED,), (_ALIGNED,), (_OFFSET,), *layout], fields, strict=True):
            descriptor.set_field(field, *position)
        return descriptor

    @staticmethod
    def packed(build: LlvmConverter, type: MemRefType, fields: Sequence[Field]) -> Descriptor:
        """From the two pointers, the offset, all the sizes and all the strides."""
        sizes, strides = fields[_SIZES : _SIZES + type.rank], fields[_SIZES + type.rank :]
        return Descriptor.filled(build, type, chain(fields[:_SIZES], *zip(sizes, strides, strict=True)))

    @staticmethod
    def from_static_shape(build: LlvmConverter, type: MemRefType, pointer: Value) -> Descriptor:
        if not has_static_layout(type):
            raise Refusal(f"{type!r} does not have a static shape and layout")
        strides, offset = layout_of(type)
        return Descriptor.packed(build, type, [pointer, pointer, offset, *type.shape, *strides])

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

    def set_allocated(self, allocated: Value) -> None:
        self.set_field(allocated, _ALLOCATED)

    def set_start(self, aligned: Value, offset: Field = 0) -> None:
        self.set_field(aligned, _ALIGNED)
        self.set_field(offset, _OFFSET)

    def set_size(self, dimension: int, size: Value) -> None:
        self.set_field(size, _SIZES, dimension)

    def set_stride(self, dimension: int, stride: Value) -> None:
        self.set_field(stride, _STRIDES, dimension)

    def set_field(self, field: Field, *position: int) -> None:
        self.value = self.build.insert_value(self.value, as_index(self.build, field), *position)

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
    def on_stack(build: LlvmConverter, type: MemRefType, rank: Value) -> tuple[UnrankedDescriptor, Value]:
        """With room for a ranked descriptor, which is not filled in; and the size of that room."""
        made = UnrankedDescriptor(build, type, build.pack(build.convert_type(type), [rank]))
        size = made.ranked_size()
        made.ranked = build.alloca(ir.I8, size)
        made.value = build.insert_value(made.value, made.ranked, 1)
        return made, size

    def moved_to(self, ranked: Value) -> Value:
        """The same memref, with its ranked descriptor at that address."""

        def fields() -> Iterator[Value]:
            yield self.rank()
            yield ranked

        return self.build.pack(self.value.type, fields())

    def rank(self) -> Value:
        return self.build.extract_value(self.value, 0, hint="rank")

    @cached_property
    def ranked(self) -> Value:
        """The address of the ranked descriptor."""
        return self.build.extract_value(self.value, 1, hint="ranked")

    def unpacked(self) -> list[Value]:
        return [self.rank(), self.ranked]

    def ranked_size(self) -> Value:
        """In bytes: two pointers, the offset, and a size and a stride for each dimension."""
        build = self.build
        one, two, index_bytes = map(build.index_constant, (1, 2, (build.types.index.width + 7) // 8))
        pointers = build.like("llvm.mul", two, build.index_constant(POINTER_BYTES))
        index_count = build.like("llvm.add", build.like("llvm.mul", two, self.rank()), one)
        return build.like("llvm.add", pointers, build.like("llvm.mul", index_count, index_bytes), hint="bytes")

    def allocated(self) -> Value:
        return self.build.load(self.build.types.pointer_into(self.type), self.ranked, hint="allocated")

    def aligned(self) -> Value:
        return self.build.load(self.build.types.pointer_into(self.type), self._field_address(_ALIGNED), hint="aligned")

    def offset(self) -> Value:
        return self.build.load(self.build.types.index, self.offset_address(), hint="offset")

    def set_pointers(self, allocated: Value, aligned: Value) -> None:
        self.build.store(allocated, self.ranked)
        self.build.store(aligned, self._field_address(_ALIGNED))

    def offset_address(self) -> Value:
        return self._field_address(_OFFSET)

    def _field_address(self, pointers_before: int) -> Value:
        return self.build.gep(self.ranked, self.build.types.pointer_into(self.type), pointers_before)
