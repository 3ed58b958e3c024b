"""The rules of the ops that make vectors, take them apart and rearrange them."""

from collections.abc import Sequence

from mlir_lens.dialects.common.shapes import element_faults, integer_items
from mlir_lens.dialects.common.traits import CompatibleResults
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.vector.types import Extent, element_bits, extents
from mlir_lens.ir import DYNAMIC, Operation, VectorType

dialect = Dialect("vector")

POISON_INDEX = -1


def _least_index(op: Operation) -> int:
    return POISON_INDEX if op.kind.release >= 20 else 0


def _source_and_result(op: Operation) -> tuple[VectorType, VectorType]:
    return op.operands[0].typed(VectorType), op.result.typed(VectorType)


@dialect.verifies("vector.broadcast")
def source_stretches_to_the_result(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.typed(VectorType)
    if source is not result.element and not isinstance(source, VectorType):
        yield "source type is not a vector"
    given = extents(source)
    if len(given) > result.rank:
        yield "source rank higher than destination rank"
    for old, new in zip(given, extents(result)[result.rank - len(given) :], strict=True):
        if old.size not in (new.size, 1) or (old not in (new, Extent(1)) and op.kind.release >= 20):
            yield f"dimension mismatch ({old} vs. {new})"


@dialect.verifies("vector.shuffle")
def mask_selects_from_both_operands(op: Operation) -> Faults:
    (first, result), second = _source_and_result(op), op.operands[1].typed(VectorType)
    if first.rank != second.rank or result.rank != (first.rank or 1):
        yield "rank mismatch"
    if not first.shape[1:] == second.shape[1:] == result.shape[1:]:
        yield "dimension mismatch"
    if not (mask := op.integers("mask")):
        yield "invalid mask length"
    if len(mask) != result.shape[0]:
        yield "mask length mismatch"
    count = first.shape[0] + second.shape[0] if first.rank else 2
    for number, index in enumerate(mask, 1):
        if not _least_index(op) <= index < count:
            yield f"mask index #{number} out of range"


@dialect.verifies("vector.shape_cast", since=21)
def keeps_its_elements(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    if op.kind.release >= 23:
        yield from element_faults("source", source, "result", result)
    if source.element is not result.element:
        yield "has different source and result element types"
    for what, old, new in (
        ("elements", source.element_count, result.element_count),
        ("scalable dims", len(source.scalable), len(result.scalable)),
    ):
        if old != new:
            yield f"has different number of {what} at source ({old}) and result ({new})"


@dialect.verifies("vector.bitcast")
def keeps_the_bits_of_each_row(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    for at, (old, new) in enumerate(zip(source.shape[:-1], result.shape[:-1], strict=True)):
        if old != new:
            yield f"dimension size mismatch at: {at}"
    old_bits, new_bits = element_bits(op, source.element), element_bits(op, result.element)
    if not source.rank and old_bits != new_bits:
        yield "source/result bitwidth of the 0-D vector element types must be equal"
    if source.rank and old_bits * source.shape[-1] != new_bits * result.shape[-1]:
        yield "source/result bitwidth of the minor 1-D vectors must be equal"


@dialect.verifies("vector.transpose")
def result_is_the_source_permuted(op: Operation) -> Faults:
    (source, result), order = _source_and_result(op), op.integers("permutation")
    if source.rank != result.rank:
        yield f"vector result rank mismatch: {result.rank}"
    if len(order) != result.rank:
        yield f"transposition length mismatch: {len(order)}"
    for at, origin in enumerate(order):
        if not 0 <= origin < result.rank:
            yield f"transposition index out of range: {origin}"
        if origin in order[:at]:
            yield f"duplicate position index: {origin}"
        if result.shape[at] != source.shape[origin]:
            yield f"dimension size mismatch at: {origin}"


# Positions


def _position_faults(op: Operation, vector: VectorType, bound: str) -> Faults:
    for number, (index, size) in enumerate(zip(op.integers("static_position"), vector.shape, strict=False), 1):
        if index != DYNAMIC and not _least_index(op) <= index < size:
            wanted = f"a non-negative integer smaller than the corresponding {bound}"
            yield f"expected position attribute #{number} to be {wanted}"


@dialect.verifies("vector.extract")
def extracts_from_within_the_source(op: Operation) -> Faults:
    source, position = op.operands[0].typed(VectorType), op.integers("static_position")
    if isinstance(op.result.type, VectorType) and not op.result.type.rank and op.kind.release >= 21:
        yield plain("expected a scalar instead of a 0-d vector as the result type")
    if position.count(DYNAMIC) != len(op.operand_group("dynamic_position")):
        yield (
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position)"
            " -- this can only happen due to an incorrect fold/rewrite"
        )
    if len(position) > source.rank:
        yield "expected position attribute of rank no greater than vector rank"
    yield from _position_faults(op, source, "vector dimension" + " or poison (-1)" * (op.kind.release >= 20))


@dialect.implements(CompatibleResults, "vector.extract", until=22)
def may_keep_one_element_in_a_vector(op: Operation, inferred: Sequence[object]) -> bool:
    pairs = (inferred[0], op.result.type), (op.result.type, inferred[0])
    return any(isinstance(one, VectorType) and one.shape == (1,) and one.element is other for one, other in pairs)


@dialect.verifies("vector.insert")
def inserts_within_the_destination(op: Operation) -> Faults:
    value, destination, position = op.operands[0].type, op.result.typed(VectorType), op.integers("static_position")
    if isinstance(value, VectorType) and not value.rank and op.kind.release >= 21:
        yield plain("expected a scalar instead of a 0-d vector as the source operand")
    if len(position) > destination.rank:
        yield "expected position attribute of rank no greater than dest vector rank"
    if isinstance(value, VectorType) and value.rank + len(position) != destination.rank:
        yield "expected position attribute rank + source rank to match dest vector rank"
    if not isinstance(value, VectorType) and len(position) != destination.rank:
        yield "expected position attribute rank to match the dest vector rank"
    yield from _position_faults(op, destination, "dest vector dimension")


# Strided slices


def _range_faults(name: str, values: Sequence[int], least: int, shape: Sequence[int], *, is_end: bool) -> Faults:
    """A start lies before the size of its dimension; an end may equal it."""
    for at, (value, size) in enumerate(zip(values, shape, strict=False)):
        if not least <= value < size + is_end:
            yield f"expected {name} dimension {at} to be confined to [{least}, {size + is_end})"


def _stride_faults(strides: Sequence[int]) -> Faults:
    if any(stride != 1 for stride in strides):
        yield "expected strides to be confined to [1, 2)"


def _ends(offsets: Sequence[int], sizes: Sequence[int]) -> list[int]:
    return [offset + size for offset, size in zip(offsets, sizes, strict=True)]


def _scalable_size_faults(at: int, part: Extent, whole: Extent) -> Faults:
    if whole.is_scalable and part.size != whole.size:
        wanted = f"the corresponding base size from the input vector ({part.size} vs {whole.size})"
        yield f"expected size at idx={at} to match {wanted}"


@dialect.verifies("vector.extract_strided_slice")
def slice_lies_within_the_source(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    offsets, sizes, strides = (integer_items(op.attributes[name]) for name in ("offsets", "sizes", "strides"))
    if not len(offsets) == len(sizes) == len(strides):
        yield "expected offsets, sizes and strides attributes of same size"
    if len(offsets) > source.rank:
        yield "expected offsets attribute of rank no greater than vector rank"
    yield from _range_faults("offsets", offsets, 0, source.shape, is_end=False)
    yield from _range_faults("sizes", sizes, 1, source.shape, is_end=True)
    yield from _stride_faults(strides)
    yield from _range_faults("sum(offsets, sizes)", _ends(offsets, sizes), 1, source.shape, is_end=True)
    if result is not (wanted := source.with_shape([*sizes, *source.shape[len(sizes) :]])):
        yield f"expected result type to be {wanted!r}"
    for at, (part, whole) in enumerate(zip(extents(result), extents(source), strict=True)):
        yield from _scalable_size_faults(at, part, whole)


@dialect.verifies("vector.insert_strided_slice")
def slice_lies_within_the_destination(op: Operation) -> Faults:
    source, destination = _source_and_result(op)
    offsets, strides = (integer_items(op.attributes[name]) for name in ("offsets", "strides"))
    if len(offsets) != destination.rank:
        yield "expected offsets of same size as destination vector rank"
    if len(strides) != source.rank:
        yield "expected strides of same size as source vector rank"
    if (leading := destination.rank - source.rank) < 0:
        yield "expected source rank to be no greater than destination rank"
    yield from _range_faults("offsets", offsets, 0, destination.shape, is_end=False)
    yield from _stride_faults(strides)
    ends = _ends(offsets, [0] * leading + list(source.shape))
    for at, (end, size) in enumerate(zip(ends, destination.shape, strict=True)):
        if end > size:
            yield f"expected sum(offsets, source vector shape) dimension {at} to be confined to [1, {size + 1})"
    for at, (part, whole) in enumerate(zip(extents(source), extents(destination)[leading:], strict=True)):
        if part.is_scalable != whole.is_scalable:
            yield f"mismatching scalable flags (at source vector idx={at})"
        yield from _scalable_size_faults(at, part, whole)
