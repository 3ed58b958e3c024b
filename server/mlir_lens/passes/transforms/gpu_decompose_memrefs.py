"""Inside a launch, each access computes its own offset, so that the kernel needs only a bare pointer."""

from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.slices import slice_of
from mlir_lens.dialects.memref.types import subview_dropped_dimensions, subview_type
from mlir_lens.ir import DYNAMIC, Block, MemRefType, Operation, Value
from mlir_lens.passes.folds.memref import slice_parts
from mlir_lens.passes.patterns import Kept, Patterns, Refusal, updated
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import Metadata, product
from mlir_lens.passes.transforms.gpu_rewrites import rewrite_until_settled
from mlir_lens.syntax.context import context_of

patterns = Patterns[Rewriter]()


@defines_pass("gpu-decompose-memrefs")
def decompose_memrefs(root: Operation, options: object) -> None:
    """Make the index arithmetic of loads, stores and subviews in a gpu.launch explicit."""
    rewrite_until_settled(root, patterns, Rewriter(context_of(root)))


def _metadata(op: Operation, memref: Value, build: Rewriter) -> Metadata:
    """It is read where the memref is defined, which is on the host if possible."""
    type = memref.typed(MemRefType)
    is_strided = type.layout is None or isinstance(type.layout, ir.StridedLayoutAttr)
    if op.enclosing("gpu.launch") is None or not type.rank or not is_strided:
        raise Refusal
    with build.excursion():
        owner = memref.owner
        build.move_to_start(owner) if isinstance(owner, Block) else build.move_after(owner)
        return Metadata.of(build, memref)


@patterns.lowers("memref.load", "memref.store")
def access(op: Operation, build: Rewriter) -> Kept:
    memref, indices = op.operand("memref"), op.operand_group("indices")
    whole = _metadata(op, memref, build)
    offset = whole.offset_of(build, indices, hint="offset")
    layout = ir.StridedLayoutAttr((), DYNAMIC if isinstance(offset, Value) else offset)
    element = Metadata(whole.buffer, offset, (), ()).view(
        build, replace(memref.typed(MemRefType), dimensions=(), layout=layout)
    )
    return updated(op, [*op.operands[: -len(indices) - 1], element.result])


@patterns.lowers("memref.subview")
def subview(op: Operation, build: Rewriter) -> Operation:
    source, type = op.operands[0], op.result.typed(MemRefType)
    whole, (offsets, sizes, steps) = _metadata(op, source, build), slice_parts(op)
    strides = [product(build, pair, hint="stride") for pair in zip(steps, whole.strides, strict=True)]
    dropped = subview_dropped_dimensions(subview_type(source.typed(MemRefType), slice_of(op)), type) or ()
    kept = [at for at in range(len(sizes)) if at not in dropped]
    part = Metadata(
        whole.buffer,
        whole.offset_of(build, offsets, hint="offset"),
        [sizes[at] for at in kept],
        [strides[at] for at in kept],
    )
    return part.view(build, type)
