"""The strides and offset of a memref."""

from collections.abc import Sequence

from mlir_lens.ir.affine import AffineMapAttr, Binary, Constant, Dim, Expr
from mlir_lens.ir.attributes import StridedLayoutAttr
from mlir_lens.ir.tracking import Unknowable
from mlir_lens.ir.types import DYNAMIC, MemRefType


def times(left: int, right: int) -> int:
    """A product in which a dynamic factor spreads, unless the other is zero."""
    if left == 0 or right == 0:
        return 0
    return DYNAMIC if DYNAMIC in (left, right) else left * right


def plus(left: int, right: int) -> int:
    return DYNAMIC if DYNAMIC in (left, right) else left + right


def contiguous_strides(shape: Sequence[int]) -> tuple[int, ...]:
    strides, running = [], 1
    for size in reversed(shape):
        strides.append(running)
        running = running * size if size > 0 and running != DYNAMIC else DYNAMIC
    return tuple(reversed(strides))


def strides_and_offset(type: MemRefType) -> tuple[tuple[int, ...], int] | None:
    """None where the layout is not strided."""
    layout = type.layout
    if layout is None:
        return contiguous_strides(type.shape), 0
    if isinstance(layout, StridedLayoutAttr):
        return layout.strides, layout.offset
    if not isinstance(layout, AffineMapAttr):
        raise Unknowable
    if len(layout.results) != 1:
        return None
    strides, offset = [0] * layout.dims, 0
    pending: list[tuple[Expr, int]] = [(layout.results[0], 1)]
    while pending:
        expr, factor = pending.pop()
        match expr:
            case Dim(position):
                strides[position] = plus(strides[position], factor)
            case Binary("+", left, right):
                pending += [(left, factor), (right, factor)]
            case Binary("*", left, right):
                pending.append((left, times(factor, right.value if isinstance(right, Constant) else DYNAMIC)))
            case Binary():
                return None
            case _:
                offset = plus(offset, times(factor, expr.value if isinstance(expr, Constant) else DYNAMIC))
    return tuple(strides), offset
