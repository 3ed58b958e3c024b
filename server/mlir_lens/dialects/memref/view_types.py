"""The types of views, for a source whose rows have been made longer."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.slices import slice_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref import types
from mlir_lens.interfaces.views import ViewType
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, StridedLayoutAttr
from mlir_lens.ir.affine import Dim

dialect = Dialect("memref")


def _as_static(numbers: Sequence[int], model: Sequence[int]) -> tuple[int, ...]:
    return tuple(DYNAMIC if stated == DYNAMIC else number for number, stated in zip(numbers, model, strict=True))


def _laid_out(result: MemRefType, strides: Sequence[int], offset: int) -> MemRefType | None:
    """What the result leaves dynamic stays so."""
    if (old := types.strided_layout(result)) is None:
        return None
    layout = StridedLayoutAttr(_as_static(strides, old.strides), DYNAMIC if old.offset == DYNAMIC else offset)
    return result if layout == old else replace(result, layout=layout)


@dialect.implements(ViewType, "memref.cast", "memref.memory_space_cast", "memref.assume_alignment")
def of_all_the_elements(op: Operation, source: MemRefType) -> MemRefType | None:
    if not isinstance(result := op.result.type, MemRefType) or (layout := types.strided_layout(source)) is None:
        return None
    result = result.with_shape(_as_static(source.shape, result.shape))
    return (
        result if result.layout is None and source.layout is None else _laid_out(result, layout.strides, layout.offset)
    )


@dialect.implements(ViewType, "memref.subview")
def of_a_slice(op: Operation, source: MemRefType) -> MemRefType | None:
    result, slice = op.result.typed(MemRefType), slice_of(op)
    dropped = types.subview_dropped_dimensions(types.subview_type(op.operands[0].typed(MemRefType), slice), result)
    if dropped is None or (layout := types.strided_layout(types.subview_type(source, slice))) is None:
        return None
    return _laid_out(result, [each for at, each in enumerate(layout.strides) if at not in dropped], layout.offset)


@dialect.implements(ViewType, "memref.transpose")
def of_a_permutation(op: Operation, source: MemRefType) -> MemRefType:
    order = [each.position for each in op.attr("permutation", ir.AffineMapAttr).results if isinstance(each, Dim)]
    return types.transposed_type(source, order)
