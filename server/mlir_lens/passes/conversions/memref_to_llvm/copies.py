"""`memref.copy`: one memcpy where both sides are contiguous, else the host's `memrefCopy`, or loops on a GPU."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.ir.layout import contiguous_strides
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.gpu_common.converter import GpuTarget
from mlir_lens.passes.conversions.memref_to_llvm.casts import without_rank
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, descriptor_of
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


def _is_contiguous(type: MemRefType) -> bool:
    if type.layout is None:
        return type.has_rank
    if not type.has_static_shape or not type.element_count:
        return False
    pairs = zip(layout_of(type)[0], contiguous_strides(type.shape), strict=True)
    # Leading dimensions of size 1 are never stepped over, so their strides do not matter.
    last_gap = max((at for at, (stride, wanted) in enumerate(pairs) if stride != wanted), default=-1)
    return all(size == 1 for size in type.shape[: last_gap + 1])


@patterns.lowers("memref.copy")
def copy_bytes(op: Operation, build: LlvmConverter) -> None:
    if not all(_is_contiguous(operand.typed(MemRefType)) for operand in op.operands):
        raise Refusal
    source, target = (Descriptor.of(build, operand) for operand in op.operands)
    element, count = build.convert_type(source.type.element), build.index_constant(1)
    for dimension in range(source.type.rank):
        count = build.like("llvm.mul", count, source.size(dimension), hint="count")
    byte_count = build.like("llvm.mul", count, build.size_in_bytes(element), hint="total")
    start, destination = (build.gep(each.aligned(), element, each.offset()) for each in (source, target))
    build.memcpy(destination, start, byte_count)


@patterns.lowers("memref.copy")
def copy_elements(op: Operation, build: LlvmConverter) -> None:
    is_on_device = isinstance(build.target, GpuTarget) or op.enclosing("gpu.module", "gpu.launch")
    (_copy_in_loops if is_on_device else _copy_by_runtime)(op, build)


def _copy_in_loops(op: Operation, build: LlvmConverter) -> None:
    if not all(operand.typed(MemRefType).has_rank for operand in op.operands):
        raise Refusal("a copy on a GPU needs ranked memrefs, since 'memrefCopy' is only in the host's runtime")
    require_room_for_blocks(op)
    source, target = (Descriptor.of(build, operand) for operand in op.operands)
    element, sizes = build.convert_type(source.type.element), [*map(source.size, range(source.type.rank))]
    zero, one = build.index_constant(0), build.index_constant(1)
    indices = []
    for dimension, size in enumerate(sizes):
        assert build.before
        start, done = build.block, build.split_block(build.before, hint=f"copied{dimension}")
        header = build.block_before(done, [build.types.index], hint=f"copy{dimension}")
        body = build.block_before(done, hint=f"copy{dimension}_body")
        indices.append(index := header.arguments[0])
        index.name = f"{HINT}i{dimension}"
        build.move_to_end(start)
        build.op("llvm.br", [zero], successors=[header])
        build.move_to_end(header)
        build.op("llvm.cond_br", {"condition": build.compare("slt", index, size, hint="more")}, successors=[body, done])
        build.move_to_end(body)
        following = build.like("llvm.add", index, one, hint="next")
        build.move_before(build.op("llvm.br", [following], successors=[header]))
    build.store(build.load(element, source.element_pointer(indices), hint="element"), target.element_pointer(indices))


def _copy_by_runtime(op: Operation, build: LlvmConverter) -> None:
    def unranked(operand: Value) -> Value:
        memref = descriptor_of(build, operand)
        if isinstance(memref, Descriptor):
            rank = build.constant(build.types.index, memref.type.rank)
            return without_rank(build, memref.type, rank, build.spill(memref.value, ir.I64))
        return memref.value

    stack = build.value("llvm.intr.stacksave", llvm.pointer(), hint="stack")
    memrefs, one, slots = [unranked(operand) for operand in op.operands], build.index_constant(1), []
    for memref in memrefs:
        slots.append(build.alloca(memref.type, one))
        build.store(memref, slots[-1])
    element_bytes = build.size_in_bytes(build.convert_type(op.operands[0].typed(MemRefType).element))
    build.call_by_name("memrefCopy", element_bytes, *slots)
    build.op("llvm.intr.stackrestore", [stack])
