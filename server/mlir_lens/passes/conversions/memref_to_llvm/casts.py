"""Casts between ranks and between memory spaces."""

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter, UnrankedDescriptor
from mlir_lens.passes.conversions.to_llvm.descriptors import POINTER_BYTES, descriptor_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


def without_rank(build: LlvmConverter, type: MemRefType, rank: Value, address: Value) -> Value:
    """`address` is that of the ranked descriptor."""
    return UnrankedDescriptor.packed(
        build, MemRefType(None, type.element, None, type.memory_space), [rank, address]
    ).value


@patterns.lowers("memref.cast")
def cast(op: Operation, build: LlvmConverter) -> Value:
    source, type = descriptor_of(build, op.operands[0]), op.result.typed(MemRefType)
    target = build.convert_type(type)
    if source.type.has_rank == type.has_rank:
        return source.value
    if isinstance(source, Descriptor):
        address = build.spill(source.value, ir.I64)
        return without_rank(build, source.type, build.index_constant(source.type.rank), address)
    return build.load(target, source.ranked)


@patterns.lowers("memref.memory_space_cast")
def change_memory_space(op: Operation, build: LlvmConverter) -> Value:
    source, type = descriptor_of(build, op.operands[0]), op.result.typed(MemRefType)
    pointer = build.types.pointer_into(type)

    def moved(*addresses: Value) -> list[Value]:
        return [build.value("llvm.addrspacecast", pointer, address, hint="cast") for address in addresses]

    if isinstance(source, Descriptor):
        allocated, aligned, *numbers = source.unpacked()
        return Descriptor.packed(build, type, [*moved(allocated, aligned), *numbers]).value
    target, size = UnrankedDescriptor.on_stack(build, type, source.unpacked()[0])
    target.set_pointers(*moved(source.allocated(), source.aligned()))
    original, copy = source.offset_address(), target.offset_address()
    build.memcpy(copy, original, build.like("llvm.sub", size, build.index_constant(2 * POINTER_BYTES), hint="bytes"))
    return target.value
