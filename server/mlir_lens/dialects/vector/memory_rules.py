"""The rules of the ops that move vectors to and from memrefs and tensors."""

import math

from mlir_lens import ir
from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.common.shapes import element_faults
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.memref.types import has_identity_layout, strided_layout, with_canonical_layout
from mlir_lens.dialects.vector import types
from mlir_lens.interfaces.memory import (
    READ,
    WRITE,
    Access,
    Effect,
    MemoryAccess,
    MemoryEffects,
    loads,
    stores,
)
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, ShapedType, VectorType
from mlir_lens.ir.affine import Constant, Dim

dialect = Dialect("vector")

dialect.implements(Destinations, "vector.transfer_write")(lambda op: [1])


def _base(op: Operation) -> ShapedType:
    return op.operand("base").typed(ShapedType)


def _moved(op: Operation) -> tuple[str, VectorType]:
    """The vector that is loaded or stored, and what messages call it."""
    if "valueToStore" in op.kind.operands.index:
        return "valueToStore", op.operand("valueToStore").typed(VectorType)
    return "result", op.result.typed(VectorType)


def _index_count_faults(op: Operation, group: str = "indices") -> Faults:
    if len(op.operand_group(group)) != (rank := _base(op).rank):
        yield f"requires {rank} indices"


# Loads and stores


@dialect.verifies("vector.load", "vector.store")
def moves_contiguous_elements(op: Operation) -> Faults:
    base, (name, vector) = op.operand("base").typed(MemRefType), _moved(op)
    if vector.scalable or vector.element_count != 1 or op.kind.release == 19:
        layout = strided_layout(base)
        if layout is None or layout.strides[-1:] not in ((), (1,)):
            yield "most minor memref dim must have unit stride"
    if base.rank < vector.rank and op.kind.release >= 21:
        if name == "result":
            yield "destination memref has lower rank than the result vector"
        yield "source memref has lower rank than the vector to store"
    if isinstance(base.element, VectorType) and base.element is not vector:
        yield f"base memref and {name} vector types should match"
    if ir.element_of(base.element) is not vector.element:
        yield f"base and {name} element {'types' if name == 'result' else 'type'} should match"
    yield from _index_count_faults(op)


def _element_faults(op: Operation) -> Faults:
    name, vector = _moved(op)
    if op.kind.release >= 23:
        yield from element_faults("base", _base(op), name, vector)
    if vector.element is not _base(op).element:
        yield f"base and {name} element type should match"


@dialect.verifies("vector.maskedload", "vector.maskedstore", "vector.expandload", "vector.compressstore")
def mask_fits_the_vector(op: Operation) -> Faults:
    (name, vector), mask = _moved(op), op.operand("mask").typed(VectorType)
    yield from _element_faults(op)
    yield from _index_count_faults(op)
    compares_shapes = op.kind.release >= (20 if op.name.startswith("vector.masked") else 23)
    if compares_shapes and vector.shape != mask.shape:
        yield f"expected {name} shape to match mask shape"
    if vector.shape[:1] != mask.shape[:1]:
        yield f"expected {name} dim to match mask dim"


def _unranked_base_faults(op: Operation, what: str) -> Faults:
    if not isinstance(base := op.operand("base").type, MemRefType | ir.TensorType) or not base.has_rank:
        yield f"requires {what} to be a memref or ranked tensor type"


@dialect.verifies("vector.gather", "vector.scatter")
def has_an_index_and_a_mask_bit_for_each_element(op: Operation) -> Faults:
    name, vector = _moved(op)
    yield from _unranked_base_faults(op, "base")
    yield from _element_faults(op)
    yield from _index_count_faults(op, "offsets")
    for other in ("indices", "mask"):
        if vector.shape != op.operand(other).typed(VectorType).shape:
            yield f"expected {name} dim to match {other} dim"


@dialect.verifies("vector.maskedload", "vector.expandload", "vector.gather")
def passes_through_its_result_type(op: Operation) -> Faults:
    if op.operand("pass_thru").type is not op.result.type:
        yield "expected pass_thru of same type as result type"


@dialect.verifies("vector.load", "vector.store", "vector.maskedload", "vector.maskedstore", since=23)
@dialect.verifies("vector.gather", "vector.scatter", since=23)
def strides_lead_forwards(op: Operation) -> Faults:
    layout = strided_layout(base) if isinstance(base := _base(op), MemRefType) else None
    if layout and any(ir.DYNAMIC < stride < 0 for stride in layout.strides):
        yield "memref strides must be non-negative"


@dialect.verifies("vector.gather", "vector.scatter", since=23)
def only_memory_is_aligned(op: Operation) -> Faults:
    if "alignment" in op.attributes and isinstance(_base(op), ir.TensorType):
        yield "alignment is only supported for memref bases, not tensor bases"


def _is_contiguous(type: MemRefType) -> bool:
    return strided_layout(type) is not None and with_canonical_layout(type).layout is None


@dialect.verifies("vector.type_cast")
def regroups_the_same_elements(op: Operation) -> Faults:
    source, result = op.operands[0].typed(MemRefType), op.result.typed(MemRefType)
    if not _is_contiguous(source):
        yield "expects operand to be a memref with identity layout"
    if not has_identity_layout(result):
        yield "expects result to be a memref with identity layout"
    if source.memory_space is not result.memory_space:
        yield "expects result in same memory space"
    if ir.element_of(source.element) is not ir.element_of(result.element):
        yield f"expects result and operand with same underlying scalar type: {result!r}"
    old, new = ([*type.shape, *(each.size for each in types.extents(type.element))] for type in (source, result))
    if old != new:
        yield f"expects concatenated result and operand shapes to be equal: {result!r}"


# Transfers


def _row_bits(op: Operation, type: ir.Type) -> int:
    row = type.shape[-1:] if isinstance(type, VectorType) else ()
    return types.element_bits(op, ir.element_of(type)) * math.prod(row)


@dialect.verifies("vector.transfer_read", "vector.transfer_write")
def transfer_has_an_index_for_each_dimension(op: Operation) -> Faults:
    if not _base(op).has_rank:
        raise ir.Unknowable  # MLIR takes the rank regardless
    yield from _index_count_faults(op)
    results = op.attr("permutation_map", AffineMapAttr).results
    if op.name == "vector.transfer_write" and Constant(0) in results:
        yield "should not have broadcast dimensions"
    if "masked" in op.attributes:
        yield "masked attribute has been removed. Use in_bounds instead."
    yield from _unranked_base_faults(op, "source")


@dialect.verifies("vector.transfer_read", "vector.transfer_write")
def rows_hold_whole_elements(op: Operation) -> Faults:
    element, (_, vector) = _base(op).element, _moved(op)
    if element is not vector.element and (bits := _row_bits(op, element)) and _row_bits(op, vector) % bits:
        unit = "the minor 1-D vector of the source" if isinstance(element, VectorType) else "the source element type"
        yield f"requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of {unit}"


@dialect.verifies("vector.transfer_read", "vector.transfer_write")
def permutation_leads_from_the_base_to_the_vector(op: Operation) -> Faults:
    base, (_, vector), mask = _base(op), _moved(op), op.optional_operand("mask")
    permutation = op.attr("permutation_map", AffineMapAttr)
    if (rank := types.transfer_rank(base, vector)) < 0:
        yield "requires source vector element and vector result ranks to match."
    if len(permutation.results) != rank:
        yield "requires a permutation_map with result dims of the same rank as the vector type"
    if mask and isinstance(base.element, VectorType):
        yield "does not support masks with vector element type"
    if permutation.symbols:
        yield "requires permutation_map without symbols"
    if permutation.dims != base.rank:
        yield "requires a permutation_map with input dims of the same rank as the source type"
    if mask and mask.type is not (wanted := types.transfer_mask_type(vector, permutation)):
        yield f"inferred mask type ({wanted!r}) and mask operand type ({mask.type!r}) don't match"
    if (count := len(op.attr("in_bounds", ir.ArrayAttr).items)) != rank:
        sizes = f"{permutation} vs inBounds of size: {count}"
        yield f"expects the in_bounds attr of same rank as permutation_map results: {sizes}"


@dialect.verifies("vector.transfer_read", until=19)
def broadcasts_are_in_bounds(op: Operation) -> Faults:
    results = op.attr("permutation_map", AffineMapAttr).results
    if (Constant(0), ir.FALSE) in zip(results, op.attr("in_bounds", ir.ArrayAttr), strict=True):
        yield "requires broadcast dimensions to be in-bounds"


@dialect.verifies("vector.transfer_read")
def pads_with_an_element(op: Operation) -> Faults:
    element, padding = _base(op).element, op.operand("padding").type
    if isinstance(element, VectorType):
        if padding is not element:
            yield "requires source element type and padding type to match."
    elif isinstance(padding, ShapedType | ir.ComplexType | ir.TupleType | ir.FunctionType | ir.NoneType):
        yield "requires valid padding vector elemental type"
    elif padding is not element:
        yield "requires formal padding and source of the same elemental type"


@dialect.verifies("vector.transfer_read", "vector.transfer_write")
def permutation_only_selects_and_broadcasts(op: Operation) -> Faults:
    results = op.attr("permutation_map", AffineMapAttr).results
    for at, result in enumerate(results):
        if not isinstance(result, Dim) and result != Constant(0):
            allowed = "at most one dim or the zero constant can appear in each result"
            yield f"requires a projected permutation_map ({allowed})"
        if isinstance(result, Dim) and result in results[:at]:
            yield "requires a permutation_map that is a permutation (found one dim used more than once)"


# Interfaces


@dialect.implements(MemoryAccess, "vector.load", "vector.maskedload", "vector.store", "vector.maskedstore")
def elements(op: Operation) -> list[Access]:
    """What happens outside the memref is the target's to say."""
    (access,) = (loads("base") if op.results else stores("valueToStore", "base"))(op)
    is_one_element = isinstance(_base(op).element, VectorType)
    span = () if is_one_element else (access.stored or op.result).typed(VectorType).shape
    return [access._replace(span=span, inside="none")]


@dialect.implements(MemoryEffects, "vector.transfer_read", "vector.transfer_write")
def effects_unless_on_a_tensor(op: Operation) -> list[Effect]:
    kind, base = READ if op.name == "vector.transfer_read" else WRITE, op.operand("base")
    return [Effect(kind, base)] if isinstance(base.type, MemRefType) else []
