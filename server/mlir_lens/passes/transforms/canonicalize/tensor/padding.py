"""Paddings that add nothing, have known sizes, or follow each other."""

from collections.abc import Sequence

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.ir.affine import Symbol
from mlir_lens.passes.folds.constants import attribute_of, is_constant, maker
from mlir_lens.passes.folds.memref import Index, are_all, number_of, slice_parts, statics_of
from mlir_lens.passes.folds.tensor import is_as_static, uncast
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, retyped, set_groups, set_indices, with_constants
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import compute, new_view

dialect = Dialect("tensor")


def _amounts(pad: Operation, side: str) -> list[Index]:
    return mixed(pad.integers(f"static_{side}"), pad.operand_group(side))


def _padded_type(pad: Operation, source: Value, low: Sequence[Index], high: Sequence[Index]) -> TensorType:
    type = pad.result.typed(TensorType)
    terms = zip(source.typed(TensorType).shape, statics_of(low), statics_of(high), strict=True)
    sums = (DYNAMIC if DYNAMIC in each else sum(each) for each in terms)
    return type.with_shape(new if old == DYNAMIC else old for old, new in zip(type.shape, sums, strict=True))


@dialect.implements(patterns, "tensor.pad")
def padding_by_nothing(op: Operation, build: Rewriter) -> Value:
    if "nofold" in op.attributes or not are_all(_amounts(op, "low") + _amounts(op, "high"), 0):
        raise Refusal
    return cast_to(build, op.operands[0], op.result.type)


@dialect.implements(patterns, "tensor.pad")
def padding_of_a_cast(op: Operation, build: Rewriter) -> Kept:
    if (source := uncast(op.operands[0])) is op.operands[0]:
        raise Refusal
    set_groups(op, source=[source])
    return retyped(op.result, _padded_type(op, source, _amounts(op, "low"), _amounts(op, "high")), build)


@dialect.implements(patterns, "tensor.pad")
def padding_that_is_cast(op: Operation, build: Rewriter) -> Kept:
    cast, *others = op.result.raw_users or [op]
    if others or cast.name != "tensor.cast" or cast.is_opaque or not is_as_static(cast.result.type, op.result.type):
        raise Refusal
    op.result.type = cast.result.type
    build.replace(cast, op.results)
    return Kept.CHANGED


def _check_same_filling(inner: Operation, outer: Operation) -> None:
    """Also that the first one may go."""
    one, other = (pad.regions[0].entry.terminator.operands[0] for pad in (inner, outer))
    is_same = one is other or (is_constant(one) and attribute_of(one) is attribute_of(other))
    if "nofold" in inner.attributes or not is_same:
        raise Refusal


@dialect.implements(patterns, "tensor.pad")
def paddings_of_different_dimensions(op: Operation, build: Rewriter) -> Kept:
    """A slice, a padding, a slice and a padding become one of each."""
    second = maker(op.operands[0], "tensor.extract_slice")
    earlier = maker(second.operands[0], op.name)
    first = maker(earlier.operands[0], second.name)
    _check_same_filling(earlier, op)
    (offsets, sizes, strides), (old_offsets, old_sizes, old_strides) = slice_parts(second), slice_parts(first)
    high, type = _amounts(op, "high"), second.result.typed(TensorType)
    if len(old_sizes) != type.rank or not are_all(strides + old_strides, 1):
        raise Refusal
    if not are_all(_amounts(op, "low") + _amounts(earlier, "low"), 0):
        raise Refusal
    for at, amount in enumerate(_amounts(earlier, "high")):
        was_padded, is_padded = number_of(amount) != 0, number_of(high[at]) != 0
        if not is_padded and number_of(offsets[at]) == 0:
            offsets[at] = old_offsets[at]
        elif was_padded or number_of(old_offsets[at]) != 0:
            raise Refusal
        if was_padded:
            if number_of(sizes[at]) != earlier.result.typed(TensorType).shape[at]:
                raise Refusal
            sizes[at], high[at] = old_sizes[at], amount
    part = new_view(build, first.name, first.operands[0], (offsets, sizes, strides), type.with_shape(statics_of(sizes)))
    set_groups(op, source=part.results)
    set_indices(op, high=high)
    return Kept.CHANGED


@dialect.implements(patterns, "tensor.pad")
def padding_by_constants(op: Operation, build: Rewriter) -> Kept:
    low, high = (with_constants(_amounts(op, side)) for side in ("low", "high"))
    if (type := _padded_type(op, op.operands[0], low, high)) is op.result.type:
        raise Refusal
    set_indices(op, low=low, high=high)
    return retyped(op.result, type, build)


@dialect.implements(patterns, "tensor.pad")
def padding_twice(op: Operation, build: Rewriter) -> Kept:
    earlier = maker(op.operands[0], op.name)
    _check_same_filling(earlier, op)
    if "nofold" in op.attributes:
        raise Refusal
    high, low = (
        [
            compute(build, Symbol(0) + Symbol(1), *pair, hint=side)
            for pair in zip(_amounts(op, side), _amounts(earlier, side), strict=True)
        ]
        for side in ("high", "low")
    )
    set_groups(op, source=earlier.operands[:1])
    set_indices(op, low=low, high=high)
    return Kept.CHANGED
