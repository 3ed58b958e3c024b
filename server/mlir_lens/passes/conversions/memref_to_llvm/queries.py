"""Ops that read a descriptor."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter, UnrankedDescriptor
from mlir_lens.passes.conversions.to_llvm.descriptors import descriptor_of
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


@patterns.lowers("memref.rank")
def rank(op: Operation, build: LlvmConverter) -> Value:
    memref = descriptor_of(build, op.operands[0])
    return build.index_constant(memref.type.rank) if isinstance(memref, Descriptor) else memref.rank()


@patterns.lowers("memref.dim")
def size(op: Operation, build: LlvmConverter) -> Value:
    memref, index = descriptor_of(build, op.operand("source")), op.operand("index")
    if isinstance(memref, UnrankedDescriptor):
        return _size_of_unranked(build, memref, build.converted(index))
    dimension = constant_integer(index) if index.raw_owner else None
    if dimension is not None and 0 <= dimension < memref.type.rank:
        static = memref.type.shape[dimension]
        return memref.size(dimension) if static == DYNAMIC else build.index_constant(static)
    one, sizes = build.index_constant(1), memref.sizes()
    build.store(sizes, slot := build.alloca(sizes.type, one))  # only memory can be indexed by a value
    return build.load(build.types.index, build.gep(slot, sizes.type, 0, build.converted(index)))


def _size_of_unranked(build: LlvmConverter, memref: UnrankedDescriptor, dimension: Value) -> Value:
    """The sizes follow the offset, which ends the descriptor of rank 0."""
    pointer = build.types.pointer_into(memref.type)
    offset = build.gep(memref.ranked, llvm.struct(pointer, pointer, build.types.index), 0, 2, hint="offset_ptr")
    after_offset = build.like("llvm.add", build.index_constant(1), dimension, hint="position")
    return build.load(build.types.index, build.gep(offset, build.types.index, after_offset))


@patterns.lowers("memref.extract_aligned_pointer_as_index")
def aligned_pointer(op: Operation, build: LlvmConverter) -> Value:
    return build.value("llvm.ptrtoint", build.types.index, descriptor_of(build, op.operands[0]).aligned())


@patterns.lowers("memref.extract_strided_metadata")
def metadata(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    """What the type says is given as `arith.constant`, as mlir-opt's fold of this op does."""
    source = Descriptor.of(build, op.operands[0])
    strides, offset = layout_of(source.type)
    known = {
        result: constant(build, ir.INDEX, static)
        for result, static in zip(op.results[1:], (offset, *source.type.shape, *strides), strict=True)
        if static != DYNAMIC and build.needs(result)
    }
    base = Descriptor.packed(build, op.result.typed(MemRefType), [source.allocated(), source.aligned(), 0])
    dimensions = range(source.type.rank)
    fields = [source.offset(), *map(source.size, dimensions), *map(source.stride, dimensions)]
    return [base.value, *(known.get(result, field) for result, field in zip(op.results[1:], fields, strict=True))]
