"""Ops that give a buffer another shape or layout."""

from collections.abc import Iterator
from itertools import chain

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.conversions.memref_to_llvm.allocations import index_fields
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.descriptors import (
    Descriptor,
    Field,
    UnrankedDescriptor,
    as_index,
    descriptor_of,
)
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


@patterns.lowers("memref.subview", "memref.expand_shape", "memref.collapse_shape")
def needs_expansion(op: Operation, build: LlvmConverter) -> None:
    raise Refusal(f"expand-strided-metadata must expand '{op.name}' first")


@patterns.lowers("memref.reinterpret_cast")
def reinterpret(op: Operation, build: LlvmConverter) -> Value:
    source = descriptor_of(build, op.operand("source"))
    offsets, sizes, strides = (
        index_fields(build, op.integers(f"static_{name}"), op.operand_group(name))
        for name in ("offsets", "sizes", "strides")
    )

    def fields() -> Iterator[Field]:
        yield from (source.allocated(), source.aligned(), *offsets)
        yield from chain(*zip(sizes, strides, strict=True))

    return Descriptor.filled(build, op.result.typed(MemRefType), fields()).value


@patterns.lowers("memref.transpose")
def transpose(op: Operation, build: LlvmConverter) -> Value:
    source, permutation = Descriptor.of(build, op.operands[0]), op.attr("permutation", ir.AffineMapAttr)
    if permutation.is_identity:
        return source.value
    order = [result.position for result in permutation.results if isinstance(result, Dim)]
    base = (read() for read in (source.allocated, source.aligned, source.offset))
    layout = (read(dimension) for dimension in order for read in (source.size, source.stride))
    return Descriptor.filled(build, op.result.typed(MemRefType), chain(base, layout)).value


@patterns.lowers("memref.view")
def view(op: Operation, build: LlvmConverter) -> Value:
    source, type = Descriptor.of(build, op.operand("source")), op.result.typed(MemRefType)
    result, sizes = Descriptor.poison(build, type), index_fields(build, type.shape, op.operand_group("sizes"))
    result.set_allocated(source.allocated())
    element, shift = build.convert_type(source.type.element), build.operand(op, "byte_shift")
    result.set_start(build.gep(source.aligned(), element, shift))
    inner: tuple[Value, ...] = ()
    for at, static in reversed(list(enumerate(layout_of(type)[0]))):
        result.set_size(at, size := as_index(build, sizes[at]))
        stride = (
            build.like("llvm.mul", *inner, hint=f"stride{at}") if static == DYNAMIC else build.index_constant(static)
        )
        result.set_stride(at, stride)
        inner = stride, size
    return result.value


@patterns.lowers("memref.reshape")
def reshape_to_known_rank(op: Operation, build: LlvmConverter) -> Value:
    type, shape = op.result.typed(MemRefType), Descriptor.of(build, op.operand("shape"))
    if not type.has_rank:
        raise Refusal

    def size_at(at: int) -> Value:
        if type.shape[at] != DYNAMIC:
            return build.index_constant(type.shape[at])
        size = _read_size(build, shape, shape.element_pointer([build.index_constant(at)], is_in_bounds=True))
        if shape.type.element is ir.INDEX and not build.policy.is_for_reading:  # mlir-opt makes a memref.load first
            return build.value(CAST, size.type, build.value(CAST, ir.INDEX, size))
        return size

    source, result = descriptor_of(build, op.operand("source")), Descriptor.poison(build, type)
    allocated, aligned = source.allocated(), source.aligned()
    result.set_allocated(allocated)
    result.set_start(aligned)
    strides, inner = layout_of(type)[0], None
    for at in reversed(range(type.rank)):
        stride = inner if inner and strides[at] == DYNAMIC else build.index_constant(strides[at])
        result.set_size(at, size := size_at(at))
        result.set_stride(at, stride)
        if not build.policy.is_for_reading or (at and strides[at - 1] == DYNAMIC):
            inner = build.like("llvm.mul", stride, size, hint=f"stride{at - 1}")
    return result.value


def _read_size(build: LlvmConverter, shape: Descriptor, address: Value) -> Value:
    return build.resize(build.load(build.convert_type(shape.type.element), address, hint="size"), build.types.index)


@patterns.lowers("memref.reshape")
def reshape_to_unknown_rank(op: Operation, build: LlvmConverter) -> Value:
    """A loop copies the sizes, from the last to the first, and works out the strides."""
    require_room_for_blocks(op)
    type, index = op.result.typed(MemRefType), build.types.index
    source, shape = descriptor_of(build, op.operand("source")), Descriptor.of(build, op.operand("shape"))
    rank, pointer = shape.size(0), build.types.pointer_into(type)
    result, _ = UnrankedDescriptor.on_stack(build, type, rank)
    allocated, aligned, offset = source.allocated(), source.aligned(), source.offset()
    result.set_pointers(allocated, aligned)
    build.store(offset, result.offset_address())
    sizes = build.gep(result.ranked, llvm.struct(pointer, pointer, index, index), 0, 3, hint="sizes")
    strides, given = build.gep(sizes, index, rank, hint="strides"), shape.aligned()
    one, before = build.index_constant(1), build.block

    done = build.split_block(op, hint="done")
    test = build.block_before(done, [index, index], hint="loop")
    body = build.block_before(done, hint="body")
    at, stride = test.arguments
    build.move_to_end(before)
    build.op("llvm.br", [build.like("llvm.sub", rank, one, hint="last"), one], successors=[test])
    build.move_to_end(test)
    has_more = build.compare("sge", at, build.index_constant(0), hint="more")
    build.op("llvm.cond_br", {"condition": has_more}, successors=[body, done])
    build.move_to_end(body)
    size = _read_size(build, shape, build.gep(given, build.convert_type(shape.type.element), at))
    build.store(size, build.gep(sizes, index, at))
    build.store(stride, build.gep(strides, index, at))
    outer = build.like("llvm.mul", stride, size, hint="stride")
    following = [build.like("llvm.sub", at, one, hint="next"), outer]
    build.op("llvm.br", following, successors=[test])
    return result.value
