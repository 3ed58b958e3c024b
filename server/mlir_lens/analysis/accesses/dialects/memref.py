"""Views of memrefs."""

from collections.abc import Callable, Sequence
from functools import wraps

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import plus, product, times, weighted_sum
from mlir_lens.analysis.accesses.computing import Compute, Computes, filled, same
from mlir_lens.analysis.accesses.threads import Number
from mlir_lens.analysis.accesses.values import Elements, Known, View, packed_strides, whole
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.common.slices import Slice, slice_of
from mlir_lens.dialects.memref.types import subview_dropped_dimensions, subview_type
from mlir_lens.ir import MemRefType, Operation, affine
from mlir_lens.ir.hooks import Answers

dialect = Answers()

dialect.implements(Computes, "memref.cast", "memref.memory_space_cast", "memref.assume_alignment")(lambda op: same)


def _of_a_view(compute: Compute) -> Compute:
    """One that has lost its offset has lost its sizes too, and stays as it is."""

    @wraps(compute)
    def checked(source: Known, *operands: Known) -> Known:
        if not isinstance(source, View):
            return None
        return source if source.offset is None and not source.sizes else compute(source, *operands)

    return checked


def _sliced(slice: Slice, operands: Sequence[Known]) -> list[list[Number | None]]:
    """The offsets, sizes and strides."""
    parts = []
    for stated in slice:
        parts.append(filled(stated, operands))
        operands = operands[stated.count(ir.DYNAMIC) :]
    return parts


@dialect.implements(Computes, "memref.distinct_objects")
def distinct(op: Operation) -> Compute:
    return lambda *views: Elements(views) if len(views) > 1 else views[0]


@dialect.implements(Computes, "memref.dim")
def dimension(op: Operation) -> Compute:
    def compute(source: Known, at: Known) -> Known:
        is_known = isinstance(source, View) and at in range(len(source.sizes))
        return source.sizes[at] if is_known and isinstance(source, View) and isinstance(at, int) else None

    return compute


@dialect.implements(Computes, "memref.subview")
def subview(op: Operation) -> Compute | None:
    slice = slice_of(op)
    full = subview_type(op.operands[0].typed(MemRefType), slice)
    if (dropped := subview_dropped_dimensions(full, op.result.typed(MemRefType))) is None:
        return None
    kept = [at for at in range(full.rank) if at not in dropped]

    @_of_a_view
    def compute(source: View, *operands: Known) -> Known:
        offsets, sizes, steps = _sliced(slice, operands)
        offset = weighted_sum(offsets, source.strides, source.offset)
        strides = tuple(times(source.strides[at], steps[at]) for at in kept)
        return View(source.buffer, source.start, offset, tuple(sizes[at] for at in kept), strides)

    return compute


@dialect.implements(Computes, "memref.reinterpret_cast")
def reinterpret(op: Operation) -> Compute:
    slice = slice_of(op)

    @_of_a_view
    def compute(source: View, *operands: Known) -> Known:
        (offset,), sizes, strides = _sliced(slice, operands)
        return View(source.buffer, source.start, offset, tuple(sizes), tuple(strides))

    return compute


@dialect.implements(Computes, "memref.view")
def view(op: Operation) -> Compute:
    type = op.result.typed(MemRefType)

    @_of_a_view
    def compute(source: View, shift: Known, *sizes: Known) -> Known:
        return whole(source.buffer, type, filled(type.shape, sizes), plus(source.start, shift))

    return compute


@dialect.implements(Computes, "memref.extract_strided_metadata")
def metadata(op: Operation) -> Compute:
    def compute(source: Known) -> Known:
        if not isinstance(source, View) or 2 + 2 * len(source.sizes) != len(op.results):
            return None
        return Elements([View(source.buffer, source.start), source.offset, *source.sizes, *source.strides])

    return compute


def _reshaping(shape: Callable[..., tuple[Sequence[Number | None], Sequence[Number | None]]]) -> Compute:
    """From a function that gives the new sizes and strides."""

    @_of_a_view
    def compute(source: View, *operands: Known) -> Known:
        sizes, strides = shape(source, *operands)
        return source._replace(sizes=tuple(sizes), strides=tuple(strides))

    return compute


@dialect.implements(Computes, "memref.transpose")
def transpose(op: Operation) -> Compute:
    order = [each.position for each in op.attr("permutation", ir.AffineMapAttr).results if isinstance(each, affine.Dim)]
    return _reshaping(lambda source: ([source.sizes[at] for at in order], [source.strides[at] for at in order]))


@dialect.implements(Computes, "memref.collapse_shape")
def collapse(op: Operation) -> Compute:
    groups = reassociation_of(op)

    def shape(source: View) -> tuple[list[Number | None], list[Number | None]]:
        innermost = [next((at for at in reversed(group) if source.sizes[at] != 1), group[-1]) for group in groups]
        sizes = [product([source.sizes[at] for at in group]) for group in groups]
        return sizes, [source.strides[at] for at in innermost]

    return _reshaping(shape)


@dialect.implements(Computes, "memref.expand_shape")
def expand(op: Operation) -> Compute:
    groups, stated = reassociation_of(op), op.integers("static_output_shape")

    def shape(source: View, *dynamic: Known) -> tuple[list[Number | None], list[Number | None]]:
        sizes = filled(stated, dynamic)
        strides = [
            times(inner, stride)
            for group, stride in zip(groups, source.strides, strict=True)
            for inner in packed_strides([sizes[at] for at in group])
        ]
        return sizes, strides or [1] * len(sizes)

    return _reshaping(shape)
