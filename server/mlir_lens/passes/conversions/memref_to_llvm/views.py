"""Ops that give a buffer another shape or layout."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.conversions.memref_to_llvm.allocations import index_values
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, UnrankedDescriptor, descriptor_of
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


@patterns.lowers("memref.subview", "memref.expand_shape", "memref.collapse_shape")
def needs_expansion(op: Operation, build: LlvmConverter) -> None:
    raise Refusal(f"expand-strided-metadata must expand '{op.name}' first")


@patterns.lowers("memref.reinterpret_cast")
def reinterpret(op: Operation, build: LlvmConverter) -> Value:
    source = descriptor_of(build, op.operand("source"))
    fields = [source.allocated(), source.aligned()]
    for name in ("offsets", "sizes", "strides"):
        fields += index_values(build, op.integers(f"static_{name}"), op.operand_group(name))
    return Descriptor.packed(build, op.result.typed(MemRefType), fields).value


@patterns.lowers("memref.transpose")
def transpose(op: Operation, build: LlvmConverter) -> Value:
    source, permutation = Descriptor.of(build, op.operands[0]), op.attr("permutation", ir.AffineMapAttr)
    if permutation.is_identity:
        return source.value
    order = [result.position for result in permutation.results if isinstance(result, Dim)]
    base = source.allocated(), source.aligned(), source.offset()
    fields = [*base, *map(source.size, order), *map(source.stride, order)]
    return Descriptor.packed(build, op.result.typed(MemRefType), fields).value


def _row_major(build: LlvmConverter, type: MemRefType, allocated: Value, aligned: Value, sizes: list[Value]) -> Value:
    """A descriptor whose offset is 0, filled from the innermost dimension."""
    result = Descriptor.poison(build, type)
    result.set_base(allocated, aligned, build.index_constant(0))
    stride = None
    for at, static in reversed(list(enumerate(layout_of(type)[0]))):
        if stride and static == DYNAMIC:
            stride = build.like("llvm.mul", stride, sizes[at + 1], hint=f"stride{at}")
        else:
            stride = build.index_constant(static)
        result.set_size(at, sizes[at])
        result.set_stride(at, stride)
    return result.value


@patterns.lowers("memref.view")
def view(op: Operation, build: LlvmConverter) -> Value:
    source, type = Descriptor.of(build, op.operand("source")), op.result.typed(MemRefType)
    start = build.gep(source.aligned(), build.convert_type(source.type.element), build.operand(op, "byte_shift"))
    return _row_major(
        build, type, source.allocated(), start, index_values(build, type.shape, op.operand_group("sizes"))
    )


@patterns.lowers("memref.reshape")
def reshape_to_known_rank(op: Operation, build: LlvmConverter) -> Value:
    type, shape = op.result.typed(MemRefType), Descriptor.of(build, op.operand("shape"))
    if not type.has_rank:
        raise Refusal

    def size(at: int) -> Value:
        if type.shape[at] != DYNAMIC:
            return build.index_constant(type.shape[at])
        return _read_size(build, shape, shape.element_pointer([build.index_constant(at)], is_in_bounds=True))

    source = descriptor_of(build, op.operand("source"))
    allocated, aligned = source.allocated(), source.aligned()
    return _row_major(build, type, allocated, aligned, [size(at) for at in reversed(range(type.rank))][::-1])


def _read_size(build: LlvmConverter, shape: Descriptor, address: Value) -> Value:
    return build.resize(build.load(build.convert_type(shape.type.element), address, hint="size"), build.types.index)


@patterns.lowers("memref.reshape")
def reshape_to_unknown_rank(op: Operation, build: LlvmConverter) -> Value:
    """A loop copies the sizes, from the last to the first, and works out the strides."""
    require_room_for_blocks(op)
    type, index = op.result.typed(MemRefType), build.types.index
    source, shape = descriptor_of(build, op.operand("source")), Descriptor.of(build, op.operand("shape"))
    rank, pointer = shape.size(0), build.types.pointer_into(type)
    result = UnrankedDescriptor.on_stack(build, type, rank)
    allocated, aligned, offset = source.allocated(), source.aligned(), source.offset()
    result.set_pointers(allocated, aligned)
    build.store(offset, result.offset_address())
    sizes = build.gep(result.ranked(), llvm.struct(pointer, pointer, index, index), 0, 3, hint="sizes")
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
    following = [build.like("llvm.sub", at, one, hint="next"), build.like("llvm.mul", stride, size, hint="stride")]
    build.op("llvm.br", following, successors=[test])
    return result.value
