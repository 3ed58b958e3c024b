"""What the patterns of the vector dialect build with."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.vector.types import Extent, extents, extracted_type
from mlir_lens.ir import Type, Value, VectorType
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.patterns import Refusal


def broadcast(build: Builder, source: Value, type: Type) -> Value:
    return build.value("vector.broadcast", type, source)


def shape_cast(build: Builder, source: Value, type: Type) -> Value:
    return build.value("vector.shape_cast", type, source)


def extract(build: Builder, source: Value, position: Sequence[int]) -> Value:
    type = extracted_type(source.typed(VectorType), len(position))
    return build.value("vector.extract", type, source, static_position=ir.i64_array(position))


def can_broadcast(source: Type, result: Type) -> bool:
    before, after = extents(source), extents(result)
    pairs = zip(reversed(before), reversed(after), strict=False)
    return len(before) <= len(after) and all(old in (new, Extent(1)) for old, new in pairs)


def splat_scalar(*vectors: Value) -> Value:
    """The one scalar that they must all be broadcasts of."""
    scalar, *others = {maker(vector, "vector.broadcast").operands[0] for vector in vectors}
    if others or isinstance(scalar.type, VectorType):
        raise Refusal
    return scalar
