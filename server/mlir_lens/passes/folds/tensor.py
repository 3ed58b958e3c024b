"""The folds of the tensor dialect."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Attribute, Operation, ShapedType, TensorType, Type, Value
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.complex import complex_constant
from mlir_lens.passes.folds.constants import attribute_of, made_by, scalar_of, splat_of
from mlir_lens.passes.folds.memref import (
    Index,
    are_all,
    known_size,
    number_of,
    rank,
    slice_parts,
    undone_reshape,
)
from mlir_lens.passes.folds.vector.parts import linear_position
from mlir_lens.passes.patterns import Kept, updated, updated_if_different

dialect = Dialect("tensor")

dialect.implements(ConstantMaker, "tensor")(complex_constant)
dialect.implements(Fold, "tensor.expand_shape", "tensor.collapse_shape")(undone_reshape)
dialect.implements(Fold, "tensor.rank")(rank)


def is_as_static(type: Type, other: Type) -> bool:
    """Whether both are ranked, and the first says all that the other does."""
    if not (isinstance(type, TensorType) and isinstance(other, TensorType) and type.has_rank and other.has_rank):
        return False
    if type.rank != other.rank or type.with_shape(other.shape) is not other:
        return False
    return all(size != DYNAMIC or known == DYNAMIC for size, known in zip(type.shape, other.shape, strict=True))


def uncast(value: Value) -> Value:
    """The tensor behind a cast that only forgets sizes, or else the value itself."""
    cast = made_by(value, "tensor.cast")
    return cast.operands[0] if cast and is_as_static(cast.operands[0].type, value.type) else value


def look_through_tensor_casts(op: Operation) -> Kept | None:
    return updated_if_different(op, [uncast(operand) for operand in op.operands])


def same_indices(one: Sequence[Index], other: Sequence[Index]) -> bool:
    def known(indices: Sequence[Index]) -> list[Index]:
        return [each if (number := number_of(each)) is None else number for each in indices]

    return known(one) == known(other)


def _is_same_slice(one: Operation, other: Operation) -> bool:
    """As they are written: in MLIR, a constant operand is not the same as its number."""
    return slice_parts(one) == slice_parts(other)


def _dense(value: Value) -> ir.DenseElementsAttr | None:
    return found if isinstance(found := attribute_of(value), ir.DenseElementsAttr) else None


def _element(type: Type, stored: int | tuple[int, int] | str) -> Attribute | None:
    if isinstance(stored, tuple) and isinstance(type, ir.ComplexType):
        return ir.ArrayAttr(tuple(scalar_of(type.element, part) for part in stored))
    return scalar_of(type, stored) if isinstance(stored, int) else None


def _stored(value: Value) -> int | tuple[int | None, ...] | None:
    """A constant scalar, as a dense attribute holds it."""
    if isinstance(parts := attribute_of(value), ir.ArrayAttr):
        return tuple(part.bits if isinstance(part, ir.FloatAttr) else getattr(part, "value", None) for part in parts)
    return None if isinstance(value.type, ShapedType) else splat_of(value)


@dialect.implements(
    Fold, "tensor.expand_shape", "tensor.collapse_shape", "tensor.reshape", "tensor.extract_slice", "tensor.gather"
)
def rearranged_constant(op: Operation) -> Folded:
    dense, type = _dense(op.operands[0]), op.result.typed(TensorType)
    if dense and type.has_static_shape and (dense.is_splat or op.name.endswith("_shape")):
        return ir.DenseElementsAttr(type, dense.stored)
    return None


@dialect.implements(Fold, "tensor.from_elements", "tensor.splat")
def constant_elements(op: Operation) -> Folded:
    type, elements = op.result.typed(TensorType), tuple(map(_stored, op.operands))
    return ir.DenseElementsAttr(type, elements) if type.has_static_shape and None not in elements else None


def _dynamic_sizes(tensor: Value) -> Sequence[Value] | None:
    if made := made_by(tensor, "tensor.generate", "tensor.empty"):
        return made.operands
    part = made_by(tensor, "tensor.extract_slice")
    keeps_its_rank = part and len(part.integers("static_sizes")) == tensor.typed(TensorType).rank
    return part.operand_group("sizes") if part and keeps_its_rank else None


@dialect.implements(Fold, "tensor.dim")
def dimension(op: Operation) -> Folded:
    return known_size(op, _dynamic_sizes) or look_through_tensor_casts(op)


def sparse_element(sparse: ir.SparseElementsAttr, place: Sequence[int]) -> Attribute | None:
    listed, width = sparse.indices.values, len(place)
    for at, stored in enumerate(sparse.values.values):
        if list(listed[at * width : (at + 1) * width]) == place:
            return _element(sparse.type.element, stored)
    return _element(sparse.type.element, (0, 0) if isinstance(sparse.type.element, ir.ComplexType) else 0)


@dialect.implements(Fold, "tensor.extract")
def element(op: Operation) -> Folded:
    source, *indices = op.operands
    dense, shape = _dense(source), source.typed(TensorType).shape
    if dense and dense.is_splat:
        return _element(op.result.type, dense.stored[0])
    place = [
        at for index, size in zip(indices, shape, strict=True) if (at := splat_of(index)) is not None and 0 <= at < size
    ]
    if len(place) != len(shape):
        return None
    if (insertion := made_by(source, "tensor.insert")) and same_indices(insertion.operands[2:], indices):
        return insertion.operands[0]
    if made := made_by(source, "tensor.from_elements"):
        return made.operands[linear_position(place, shape)]
    if isinstance(sparse := attribute_of(source), ir.SparseElementsAttr):
        return sparse_element(sparse, place)
    return dense and _element(op.result.type, dense.stored[linear_position(place, shape)])


@dialect.implements(Fold, "tensor.insert")
def element_of_a_splat(op: Operation) -> Folded:
    dense = _dense(op.operands[1])
    return dense if dense and dense.stored == (_stored(op.operands[0]),) else None


def _is_own_size(size: Value, source: Value, at: int) -> bool:
    if query := made_by(size, "tensor.dim"):
        return query.operands[0] is source and splat_of(query.operands[1]) == at
    return splat_of(size) == source.typed(TensorType).shape[at]


@dialect.implements(Fold, "tensor.reshape")
def reshape(op: Operation) -> Folded:
    (source, shape), type = op.operands, op.result.typed(TensorType)
    if earlier := made_by(source, op.name):
        return updated(op, [earlier.operands[0], shape])
    if source.type is not type or not type.has_rank:
        return None
    sizes = made_by(shape, "tensor.from_elements")
    is_same = sizes and all(_is_own_size(size, source, at) for at, size in enumerate(sizes.operands))
    return source if is_same or type.rank <= 1 else None


def _is_everything(op: Operation) -> bool:
    (offsets, _, strides), type = slice_parts(op), op.result.typed(TensorType)
    is_whole = type.has_static_shape and op.operands[0].type is type and op.integers("static_sizes") == type.shape
    return is_whole and are_all(offsets, 0) and are_all(strides, 1)


@dialect.implements(Fold, "tensor.extract_slice")
def extracted_slice(op: Operation) -> Folded:
    put = made_by(op.operands[0], "tensor.insert_slice")
    if put and put.operands[0].type is op.result.type and _is_same_slice(put, op):
        return put.operands[0]
    return op.operands[0] if _is_everything(op) else None


@dialect.implements(Fold, "tensor.insert_slice")
def inserted_slice(op: Operation) -> Folded:
    part, whole, *rest = op.operands
    if _is_everything(op):
        return part
    if (earlier := made_by(whole, op.name)) and earlier.operands[0].type is part.type and _is_same_slice(earlier, op):
        return updated(op, [part, earlier.operands[1], *rest])
    if (taken := made_by(part, "tensor.extract_slice")) and taken.operands[0] is whole and _is_same_slice(taken, op):
        return whole
    return whole if 0 in map(number_of, slice_parts(op)[1]) else None


@dialect.implements(Fold, "tensor.pad", "tensor.concat")
def nothing_added(op: Operation) -> Folded:
    type = op.result.typed(TensorType)
    is_same = type.has_static_shape and "nofold" not in op.attributes if op.regions else len(op.operands) == 1
    return op.operands[0] if is_same and op.operands[0].type is type else None
