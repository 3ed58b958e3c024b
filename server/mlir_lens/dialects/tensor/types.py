"""The types that tensor ops give, for rules and for the passes that build such ops."""

from collections.abc import Collection, Sequence
from functools import reduce

from mlir_lens.dialects.common.shapes import Reassociation, collapsed_shape
from mlir_lens.ir import DYNAMIC, TensorType
from mlir_lens.ir.layout import plus


def collapsed_type(source: TensorType, groups: Reassociation) -> TensorType:
    return TensorType(collapsed_shape(source.shape, groups), source.element)


def padded_type(source: TensorType, low: Sequence[int], high: Sequence[int]) -> TensorType:
    return TensorType(tuple(map(plus, source.shape, map(plus, low, high))), source.element)


def concatenated_type(inputs: Sequence[TensorType], dimension: int) -> TensorType:
    """Of inputs that agree in their other dimensions."""
    columns = list(zip(*(input.shape for input in inputs), strict=True))
    shape = [next((size for size in column if size != DYNAMIC), DYNAMIC) for column in columns]
    shape[dimension] = reduce(plus, columns[dimension])
    return TensorType(tuple(shape), inputs[0].element)


def gathered_type(
    source: TensorType, indices: TensorType, dimensions: Collection[int], *, is_rank_reduced: bool
) -> TensorType:
    sizes = [
        1 if at in dimensions else size
        for at, size in enumerate(source.shape)
        if not (is_rank_reduced and at in dimensions)
    ]
    return source.with_shape([*indices.shape[:-1], *sizes])
