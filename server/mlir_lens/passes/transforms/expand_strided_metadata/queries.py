"""Answers the ops that ask for a memref's metadata from the op that made the memref."""

from collections.abc import Sequence

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import slice_parts
from mlir_lens.passes.patterns import Kept, Patterns, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import QUERY, Metadata, product
from mlir_lens.passes.transforms.expand_strided_metadata.views import METADATA_OF

patterns = Patterns[Rewriter]()


@patterns.lowers(QUERY)
def known_from_the_type(op: Operation, build: Rewriter) -> Kept:
    _, offset, sizes, strides = Metadata.given_by(op).refined(op.operands[0].typed(MemRefType))
    pairs = zip(op.results[1:], (offset, *sizes, *strides), strict=True)
    if not (known := [(result, number) for result, number in pairs if isinstance(number, int) and result.users]):
        raise Refusal
    for result, number in known:
        result.replace_uses(as_value(build, number))
    return Kept.CHANGED


@patterns.lowers(QUERY)
def of_a_view(op: Operation, build: Rewriter) -> Sequence[Value]:
    view = maker(op.operands[0], *METADATA_OF)
    return METADATA_OF[view.name](view, build).values(build)


@patterns.lowers(QUERY)
def of_a_whole_buffer(op: Operation, build: Rewriter) -> Sequence[Value]:
    allocation = maker(op.operands[0], "memref.alloc", "memref.alloca", "memref.get_global")
    buffer, type = allocation.result, allocation.result.typed(MemRefType)
    if type.layout:
        raise Refusal
    sizes = mixed(type.shape, allocation.operands)
    strides = [product(build, sizes[at + 1 :], hint=f"stride{at}") for at in range(type.rank)]
    if type.rank:
        buffer = Metadata(buffer, 0, (), ()).view(build, op.results[0].typed(MemRefType)).result
    return Metadata(buffer, 0, sizes, strides).values(build)


@patterns.lowers(QUERY)
def of_a_reinterpretation(op: Operation, build: Rewriter) -> Sequence[Value]:
    cast = maker(op.operands[0], "memref.reinterpret_cast")
    (offset,), sizes, strides = slice_parts(cast)
    return Metadata(Metadata.of(build, cast.operands[0]).buffer, offset, sizes, strides).values(build)


@patterns.lowers(QUERY)
def of_a_cast(op: Operation, build: Rewriter) -> Sequence[Value]:
    cast = maker(op.operands[0], "memref.cast", "memref.assume_alignment", "memref.memory_space_cast")
    source = Metadata.of(build, cast.operands[0]).refined(cast.result.typed(MemRefType))
    if source.buffer.type is not (type := op.results[0].type):
        source = source._replace(buffer=build.value(cast.name, type, source.buffer, hint="buffer"))
    return source.values(build)


@patterns.lowers(QUERY)
def of_a_base_buffer(op: Operation, build: Rewriter) -> Sequence[Value]:
    return Metadata(maker(op.operands[0], QUERY).results[0], 0, (), ()).values(build)


@patterns.lowers("memref.extract_aligned_pointer_as_index")
def pointer_of_a_view(op: Operation, build: Rewriter) -> Kept:
    return updated(op, maker(op.operands[0], "memref.subview", "memref.reinterpret_cast").operands[:1])
