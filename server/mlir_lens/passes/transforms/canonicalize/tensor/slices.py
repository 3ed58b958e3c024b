"""Slices of tensors take in constant operands and the casts around them."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import is_constant, maker
from mlir_lens.passes.folds.memref import Index, slice_parts, statics_of
from mlir_lens.passes.folds.tensor import is_as_static, uncast
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import (
    cast_to,
    is_in_bounds,
    retyped,
    set_groups,
    set_slice,
    slice_with_constants,
)
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import new_view

dialect = Dialect("tensor")

_INSERTIONS = ("tensor.insert_slice", "tensor.parallel_insert_slice")


def _kept_dimensions(op: Operation, part: Value) -> list[int]:
    """Among dimensions of size 1, the slice's type leaves out the first ones."""
    shape, kept = list(part.typed(TensorType).shape), []
    for at, size in reversed(list(enumerate(op.integers("static_sizes")))):
        if shape and (size != 1 or shape[-1] == 1):
            kept.append(at)
            shape.pop()
    return kept[::-1]


def _type_with(op: Operation, part: Value, sizes: Sequence[Index]) -> TensorType:
    return part.typed(TensorType).with_shape(statics_of(sizes[at] for at in _kept_dimensions(op, part)))


def _parts_with(op: Operation, part: Value, known: Value) -> list[list[Index]]:
    """With the sizes that the type of `known` has for the slice."""
    parts = slice_parts(op)
    for at, size in zip(_kept_dimensions(op, part), known.typed(TensorType).shape, strict=True):
        parts[1][at] = parts[1][at] if size == DYNAMIC else size
    return parts


def _check_bounds(parts: Sequence[Sequence[Index]], whole: Value) -> None:
    if not is_in_bounds(parts, whole.typed(TensorType).shape):
        raise Refusal


@dialect.implements(patterns, "tensor.extract_slice", *_INSERTIONS)
def slice_with_constant_parts(op: Operation, build: Rewriter) -> Kept:
    if (parts := slice_with_constants(op)) == slice_parts(op):
        raise Refusal
    inserts = op.name in _INSERTIONS
    _check_bounds(parts, op.operands[inserts])
    type = _type_with(op, op.operands[0] if inserts else op.result, parts[1])
    set_slice(op, parts)
    if not inserts:
        return retyped(op.result, type, build)
    if not op.results and op.parent:
        build.move_before(op.parent)  # its region holds only insertions
    return updated(op, [cast_to(build, op.operands[0], type), *op.operands[1:]])


@dialect.implements(patterns, "tensor.extract_slice")
def slice_of_a_cast(op: Operation, build: Rewriter) -> Kept:
    if (source := uncast(op.operands[0])) is op.operands[0] or any(map(is_constant, op.operands)):
        raise Refusal
    _check_bounds(slice_parts(op), source)
    return updated(op, [source, *op.operands[1:]])


@dialect.implements(patterns, "tensor.cast")
def cast_of_a_slice(op: Operation, build: Rewriter) -> Operation:
    taken = maker(op.operands[0], "tensor.extract_slice")
    if not is_as_static(op.result.type, taken.result.type):
        raise Refusal
    _check_bounds(parts := _parts_with(taken, taken.result, op.result), taken.operands[0])
    return new_view(build, taken.name, taken.operands[0], parts, op.result.type)


@dialect.implements(patterns, *_INSERTIONS)
def insertion_of_casts(op: Operation, build: Rewriter) -> Kept:
    part, whole = map(uncast, op.operands[:2])
    if (part, whole) == op.operands[:2] or any(map(is_constant, op.operands[2:])):
        raise Refusal
    _check_bounds(parts := _parts_with(op, op.operands[0], part), whole)
    set_groups(op, source=[part], dest=[whole])
    set_slice(op, parts)
    return retyped(op.result, whole.type, build) if op.results else Kept.CHANGED
