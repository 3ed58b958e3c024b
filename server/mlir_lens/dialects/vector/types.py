"""The types and maps that vector ops imply, for rules and for the passes that build such ops."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import AffineMapAttr, Operation, ShapedType, Type, VectorType
from mlir_lens.ir.affine import Dim


class Extent(NamedTuple):
    """One dimension of a vector."""

    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def extents(type: Type) -> list[Extent]:
    """None for a scalar."""
    if not isinstance(type, VectorType):
        return []
    return [Extent(size, at in type.scalable) for at, size in enumerate(type.shape)]


def vector_of(dimensions: Iterable[Extent], element: Type) -> VectorType:
    listed = list(dimensions)
    scalable = tuple(at for at, extent in enumerate(listed) if extent.is_scalable)
    return VectorType(tuple(extent.size for extent in listed), element, scalable)


def vector_or_scalar(dimensions: Sequence[Extent], element: Type) -> Type:
    return vector_of(dimensions, element) if dimensions else element


def extracted_type(source: VectorType, index_count: int) -> Type:
    return vector_or_scalar(extents(source)[index_count:], source.element)


def reduced_type(source: VectorType, reduced: Sequence[int]) -> Type:
    return vector_or_scalar([each for at, each in enumerate(extents(source)) if at not in reduced], source.element)


def interleaved_type(half: VectorType) -> VectorType:
    return half.with_shape((*half.shape[:-1], 2 * half.shape[-1]) if half.rank else (2,))


def deinterleaved_type(whole: VectorType) -> VectorType:
    return whole.with_shape((*whole.shape[:-1], max(whole.shape[-1] // 2, 1)))


def minor_identity(dims: int, results: int) -> AffineMapAttr:
    return AffineMapAttr(dims, 0, tuple(map(Dim, range(dims - results, dims))))


def transfer_rank(base: ShapedType, vector: VectorType) -> int:
    """How many of the vector's dimensions run along `base`. The others lie within its elements."""
    return vector.rank - len(extents(base.element))


def transfer_mask_type(vector: VectorType, permutation: AffineMapAttr) -> VectorType:
    """It has the dimensions that are not broadcast, in the order that they have in memory."""
    pairs = zip(permutation.results, extents(vector), strict=False)
    by_position = {result.position: extent for result, extent in reversed([*pairs]) if isinstance(result, Dim)}
    return vector_of([by_position[position] for position in sorted(by_position)] or [Extent(1)], ir.I1)


def iterator_types(contraction: Operation) -> list[str]:
    """`parallel` or `reduction`, for each loop."""
    items = contraction.attr("iterator_types", ir.ArrayAttr)
    return [item["value"] for item in items if isinstance(item, ir.DialectAttr)]


def loop_positions(map: AffineMapAttr) -> list[int]:
    """The dimension that each result of a projected permutation is."""
    return [result.position for result in map.results if isinstance(result, Dim)]


def indexing_maps(contraction: Operation) -> list[AffineMapAttr]:
    maps = contraction.attr("indexing_maps", ir.ArrayAttr).items
    if not all(isinstance(each, AffineMapAttr) for each in maps):
        raise ir.Unknowable
    return [each for each in maps if isinstance(each, AffineMapAttr)]


def loop_extents(contraction: Operation) -> tuple[dict[int, Extent], dict[int, Extent]]:
    """For the left and the right operand: its extent along each loop that indexes it."""
    lhs, rhs = (
        dict(zip(loop_positions(map), extents(type), strict=False))
        for map, type in zip(indexing_maps(contraction), contraction.operand_types[:2], strict=False)
    )
    return lhs, rhs


def element_bits(op: Operation, element: Type) -> int:
    """Under the default data layout. Another one around `op` may give `index` any width."""
    if isinstance(element, ir.IntegerType | ir.FloatType):
        return element.width
    if element is not ir.INDEX or any("dlti.dl_spec" in outer.attributes for outer in op.ancestors()):
        raise ir.Unknowable
    return ir.INDEX_BITS
