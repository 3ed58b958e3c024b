"""Makes the vector and arith ops that rewrites need."""

from collections.abc import Callable, Iterable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.vector.types import extents, extracted_type, vector_of
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.arithmetic import constant, index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.vector.parts import poison_for, shape_of
from mlir_lens.passes.patterns import Refusal


def zeros(build: Builder, type: Type) -> Value:
    return constant(build, type, 0, hint="zero")


def poison(build: Builder, type: Type) -> Value:
    assert build.source
    return build.value("ub.poison", type, value=poison_for(build.source), hint="empty")


def size_along(build: Builder, base: Value, dimension: int) -> Value:
    dialect = "memref" if isinstance(base.type, ir.MemRefType) else "tensor"
    return build.value(f"{dialect}.dim", ir.INDEX, base, index_constant(build, dimension), hint="size")


def extract(build: Builder, vector: Value, *position: int) -> Value:
    type = extracted_type(vector.typed(VectorType), len(position))
    hint = "at" + "_".join(map(str, position))
    return build.value("vector.extract", type, vector, static_position=position, hint=hint)


def insert(build: Builder, part: Value, vector: Value, *position: int) -> Value:
    return build.like("vector.insert", part, vector, static_position=position, hint="partial")


def broadcast(build: Builder, value: Value, type: Type) -> Value:
    return build.value("vector.broadcast", type, value, hint="splat")


def shuffle(build: Builder, first: Value, second: Value, mask: Sequence[int]) -> Value:
    type = first.typed(VectorType).with_shape([len(mask)])
    return build.value("vector.shuffle", type, first, second, mask=mask, hint="shuffled")


def _integers(numbers: Iterable[int]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(map(ir.IntegerAttr, numbers)))


def extract_slice(build: Builder, vector: Value, offsets: Sequence[int], sizes: Sequence[int]) -> Value:
    whole = vector.typed(VectorType)
    type = whole.with_shape([*sizes, *whole.shape[len(sizes) :]])
    lists = {"offsets": _integers(offsets), "sizes": _integers(sizes), "strides": _integers([1] * len(sizes))}
    return build.value("vector.extract_strided_slice", type, vector, attributes=lists, hint="slice")


def insert_slice(build: Builder, part: Value, vector: Value, offsets: Sequence[int]) -> Value:
    lists = {"offsets": _integers(offsets), "strides": _integers([1] * len(shape_of(part)))}
    return build.like("vector.insert_strided_slice", part, vector, attributes=lists, hint="partial")


def transposed(build: Builder, vector: Value, order: Sequence[int]) -> Value:
    dimensions = extents(vector.type)
    type = vector_of((dimensions[at] for at in order), ir.element_of(vector.type))
    return build.value("vector.transpose", type, vector, permutation=order, hint="transposed")


def leading_size(type: Type, at: int = 0) -> int:
    """Of a dimension that is to be unrolled."""
    size, is_scalable = extents(type)[at]
    if is_scalable:
        raise Refusal(f"the scalable dimension {at} of {type!r} cannot be unrolled")
    return size


def row_type(type: Type) -> Type:
    assert isinstance(type, VectorType)
    return extracted_type(type, 1)


def filled(build: Builder, vector: Value, row: Callable[[int], Value]) -> Value:
    """With each of its rows replaced."""
    for at in range(leading_size(vector.type)):
        vector = insert(build, row(at), vector, at)
    return vector


def require_unmasked(op: Operation) -> None:
    if op.parent and op.parent.name == "vector.mask":
        raise Refusal(f"'{op.name}' has no lowering inside 'vector.mask'")


def masked_op(mask: Operation, *names: str) -> Operation:
    inner = mask.regions[0].entry.first
    if inner is None or inner.name not in names or inner.is_opaque:
        raise Refusal
    return inner
