"""Memory on the heap and on the stack."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT, bytes_for
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.layout import times
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.descriptors import POINTER_BYTES, Descriptor, Field, as_index, descriptor_of
from mlir_lens.passes.conversions.to_llvm.heap import Heap
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_LEAST_ALIGNED_ALLOC = 16


def index_fields(build: LlvmConverter, constants: Sequence[int], values: Sequence[Value]) -> list[Field]:
    """Converted, for a list in which `DYNAMIC` marks the place of each value."""
    return [build.converted(each) if isinstance(each, Value) else each for each in mixed(constants, values)]


class Contiguous(NamedTuple):
    """The extent of a new row-major buffer."""

    type: MemRefType
    sizes: list[Value]
    strides: list[Value]
    element_count: Value

    @staticmethod
    def of(build: LlvmConverter, type: MemRefType, dynamic_sizes: Sequence[Value] = ()) -> "Contiguous":
        if type.layout is not None:
            raise Refusal(f"a new buffer must have the identity layout, unlike {type!r}")
        build.convert_type(type)
        sizes, strides = [as_index(build, size) for size in index_fields(build, type.shape, dynamic_sizes)], []
        known, running = 1, build.index_constant(1)
        for static, size in zip(reversed(type.shape), reversed(sizes), strict=True):
            strides.append(running)
            was_one, known = known == 1, DYNAMIC if DYNAMIC in (known, static) else times(known, static)
            if was_one:
                running = size
            elif known == DYNAMIC:
                running = build.like("llvm.mul", running, size, hint="count")
            else:
                running = build.index_constant(known)
        return Contiguous(type, sizes, strides[::-1], running)

    def descriptor(self, build: LlvmConverter, allocated: Value, aligned: Value) -> Value:
        result = Descriptor.poison(build, self.type)
        result.set_allocated(allocated)
        result.set_start(aligned)
        for dimension, size in enumerate(self.sizes):
            result.set_size(dimension, size)
        for dimension, stride in enumerate(self.strides):
            result.set_stride(dimension, stride)
        return result.value


def _extent(op: Operation, build: LlvmConverter) -> Contiguous:
    return Contiguous.of(build, op.result.typed(MemRefType), op.operand_group("dynamicSizes"))


def alignment_of(op: Operation) -> int | None:
    return op.integer("alignment") if "alignment" in op.attributes else None


def _rounded_up(build: LlvmConverter, number: Value, multiple: Value) -> Value:
    bumped = build.like("llvm.add", number, build.like("llvm.sub", multiple, build.index_constant(1)), hint="bumped")
    return build.like("llvm.sub", bumped, build.like("llvm.urem", bumped, multiple, hint="excess"), hint="rounded")


def _with_malloc(op: Operation, build: LlvmConverter, heap: Heap) -> Value:
    """An alignment is met by asking for that much more. Elements that are not scalars are aligned to their size."""
    extent = _extent(op, build)
    element, pointer = build.convert_type(extent.type.element), build.types.pointer_into(extent.type)
    byte_count, alignment = build.size_in_bytes(element, extent.element_count), None
    if stated := alignment_of(op):
        alignment = build.index_constant(stated)
    elif not (ir.is_signless(extent.type.element) or isinstance(extent.type.element, ir.FloatType | ir.IndexType)):
        alignment = build.size_in_bytes(element)
    if alignment:
        byte_count = build.like("llvm.add", byte_count, alignment, hint="padded")
    allocated = aligned = build.to_address_space(heap.allocate(build, byte_count), pointer)
    if alignment:
        address = build.value("llvm.ptrtoint", build.types.index, allocated, hint="address")
        aligned = build.value("llvm.inttoptr", pointer, _rounded_up(build, address, alignment), hint="aligned")
    return extent.descriptor(build, allocated, aligned)


def _element_bytes(build: LlvmConverter, type: MemRefType) -> int:
    """A descriptor counts without its padding."""
    if not isinstance(element := type.element, MemRefType):
        return DEFAULT_LAYOUT.size_of(build.convert_type(element))
    pointers, indices = (2, 1 + 2 * element.rank) if element.has_rank else (1, 1)
    return pointers * POINTER_BYTES + indices * DEFAULT_LAYOUT.size_of(build.types.index)


def _with_aligned_alloc(op: Operation, build: LlvmConverter, heap: Heap) -> Value:
    """That function wants a size that is a multiple of the alignment."""
    extent = _extent(op, build)
    type, element = extent.type, build.convert_type(extent.type.element)
    element_bytes, byte_count = _element_bytes(build, type), build.size_in_bytes(element, extent.element_count)
    multiple = alignment_of(op) or max(_LEAST_ALIGNED_ALLOC, bytes_for(8 * element_bytes))
    alignment = build.index_constant(multiple)
    if element_bytes * math.prod(size for size in type.shape if size != DYNAMIC) % multiple:
        byte_count = _rounded_up(build, byte_count, alignment)
    memory = build.to_address_space(heap.allocate_aligned(build, alignment, byte_count), build.types.pointer_into(type))
    return extent.descriptor(build, memory, memory)


@patterns.lowers("memref.alloc")
def allocate(op: Operation, build: LlvmConverter) -> Value:
    heap = Heap.of(build)
    return (_with_aligned_alloc if heap.uses_aligned_alloc else _with_malloc)(op, build, heap)


@patterns.lowers("memref.dealloc")
def free(op: Operation, build: LlvmConverter) -> None:
    Heap.of(build).free(build, descriptor_of(build, op.operands[0]).allocated())


@patterns.lowers("memref.alloca")
def allocate_on_stack(op: Operation, build: LlvmConverter) -> Value:
    extent = _extent(op, build)
    element, space = build.convert_type(extent.type.element), build.types.address_space(extent.type)
    memory = build.alloca(element, extent.element_count, space=space, alignment=alignment_of(op) or None)
    return extent.descriptor(build, memory, memory)


@patterns.lowers("memref.alloca_scope")
def scope(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    """The body's blocks join those around it, between saving and restoring the stack pointer."""
    require_room_for_blocks(op)
    types, before, body = build.convert_types(op.result_types), build.block, op.regions[0]
    entry, end = body.entry, body.blocks[-1].terminator
    rest = exit = build.split_block(op, hint="after")
    if types:
        exit = build.block_before(rest, types, hint="exit")
        build.move_to_end(exit)
        build.op("llvm.br", successors=[rest])
    build.inline_region(body, exit)
    build.move_to_end(before)
    stack = build.value("llvm.intr.stacksave", llvm.pointer(), hint="stack")
    build.op("llvm.br", successors=[entry])
    build.move_before(end)
    build.op("llvm.intr.stackrestore", [stack])
    build.op("llvm.br", build.all_converted(end.operands), successors=[exit])
    build.erase(end)
    return exit.arguments
