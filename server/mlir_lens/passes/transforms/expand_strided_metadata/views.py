"""The metadata of subviews and reshapes, from that of their source."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.common.slices import dropped_dimensions
from mlir_lens.dialects.memref.types import strided_layout, subview_dropped_dimensions
from mlir_lens.ir import DYNAMIC, MemRefType, Operation
from mlir_lens.ir.affine import Symbol
from mlir_lens.passes.folds.memref import Index, slice_parts
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import Metadata, compute, product

patterns = Patterns[Rewriter]()


def kept_dimensions(subview: Operation) -> list[int]:
    """Among dimensions of size 1 the source's strides decide, as long as that leaves the result's shape."""
    source, result = subview.operands[0].typed(MemRefType), subview.result.typed(MemRefType)
    sizes = subview.integers("static_sizes")
    dropped = subview_dropped_dimensions(replace(source, dimensions=sizes, layout=strided_layout(source)), result) or []
    if tuple(size for at, size in enumerate(sizes) if at not in dropped) != result.shape:
        dropped = dropped_dimensions(sizes, result.shape) or []
    return [at for at in range(source.rank) if at not in dropped]


def _of_subview(op: Operation, build: Rewriter) -> Metadata:
    source = Metadata.of(build, op.operands[0])
    offsets, sizes, steps = slice_parts(op)
    kept = kept_dimensions(op)
    strides = [product(build, (steps[at], source.strides[at]), hint=f"stride{at}") for at in kept]
    return Metadata(source.buffer, source.offset_of(build, offsets, hint="start"), [sizes[at] for at in kept], strides)


def _split(build: Rewriter, size: Index, stride: Index, parts: Sequence[Index]) -> list[tuple[Index, Index]]:
    """The sizes and strides of the dimensions that one is split into."""
    dynamic = [at for at, part in enumerate(parts) if not isinstance(part, int)]
    numbers = [part if isinstance(part, int) else 1 for part in parts]
    known = math.prod(numbers)
    if len(dynamic) != 1 or not known:
        return [(part, product(build, (stride, *parts[at + 1 :]), hint="stride")) for at, part in enumerate(parts)]
    length, split = compute(build, Symbol(0) // known, size, hint="size"), []
    for at, part in enumerate(parts):
        inner = math.prod(numbers[at + 1 :])
        step = (Symbol(0) * inner) // known * Symbol(1) if at < dynamic[0] else Symbol(1) * inner
        split.append((length if at in dynamic else part, compute(build, step, size, stride, hint="stride")))
    return split


def _of_expansion(op: Operation, build: Rewriter) -> Metadata:
    source, shape = Metadata.of(build, op.operands[0]), op.result.typed(MemRefType).shape
    written = mixed(op.integers("static_output_shape"), op.operand_group("output_shape"))
    parts = [given if size == DYNAMIC else size for size, given in zip(shape, written, strict=True)]
    split: list[tuple[Index, Index]] = []
    for group, size, stride in zip(reassociation_of(op), source.sizes, source.strides, strict=True):
        split += _split(build, size, stride, [parts[at] for at in group])
    split = split or [(1, 1)] * len(shape)
    return source._replace(sizes=[size for size, _ in split], strides=[stride for _, stride in split])


def _of_collapse(op: Operation, build: Rewriter) -> Metadata:
    source, layout = Metadata.of(build, op.operands[0]), strided_layout(op.result.typed(MemRefType))
    assert layout
    sizes, strides = [], []
    for group, stride in zip(reassociation_of(op), layout.strides, strict=True):
        sizes.append(product(build, (source.sizes[at] for at in group), hint="size"))
        # The stride of a dimension of size 1 means nothing.
        meaningful = [source.strides[at] for at in reversed(group) if source.sizes[at] != 1]
        dynamic = [source.strides[at] for at in group if not isinstance(source.strides[at], int)]
        strides.append((meaningful or (dynamic if stride == DYNAMIC else []) or [stride])[0])
    return source._replace(sizes=sizes, strides=strides)


METADATA_OF: dict[str, Callable[[Operation, Rewriter], Metadata]] = {
    "memref.subview": _of_subview,
    "memref.expand_shape": _of_expansion,
    "memref.collapse_shape": _of_collapse,
}


@patterns.lowers(*METADATA_OF)
def view(op: Operation, build: Rewriter) -> Operation:
    return METADATA_OF[op.name](op, build).view(build, op.result.typed(MemRefType))
