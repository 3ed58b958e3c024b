"""Which of WMMA's fragments holds a `!gpu.mma_matrix`."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import Matrix
from mlir_lens.dialects.nvvm.types import Fragment, Shape, wmma_fragment, wmma_shapes
from mlir_lens.passes.patterns import Refusal

_SIDES = {"a": ("m", "k"), "b": ("k", "n"), "c": ("m", "n")}


class Tile(NamedTuple):
    element: str
    role: str
    shape: Shape
    """Of the first multiplication that takes such a matrix."""
    fragment: Fragment


def _element_keyword(matrix: Matrix) -> str:
    if isinstance(matrix.element, ir.IntegerType):
        return f"{matrix.element.sign or 's'}{matrix.element.width}"
    return "tf32" if matrix.element is ir.F32 and matrix.role != "COp" else str(matrix.element)


def tile_of(matrix: Matrix) -> Tile:
    element, role = _element_keyword(matrix), matrix.role[0].lower()
    for shape in wmma_shapes(element, role):
        fragment = wmma_fragment(element, role, shape)
        if fragment and tuple(getattr(shape, side) for side in _SIDES[role]) == matrix.shape:
            return Tile(element, role, shape, fragment)
    rows, columns = matrix.shape
    raise Refusal(f'WMMA has no {rows}x{columns} "{matrix.role}" matrix of {matrix.element!r}')
