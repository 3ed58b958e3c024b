"""Ops on a tensor that `linalg.fill` has given one element throughout."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.folds.constants import attribute_of, is_constant, made_by, maker
from mlir_lens.passes.folds.memref import are_all, slice_parts, statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import padded_sizes, padding_amounts, size_of, sum_of
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.linalg.identities import copy_on
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, set_groups, set_slice

dialect = Dialect("linalg")


def _fill_behind(tensor: Value) -> Operation:
    """One that does not convert its value."""
    fill = maker(tensor, "linalg.fill")
    if fill.operands[0].type is not ir.element_of(tensor.type):
        raise Refusal
    return fill


def _refilled(fill: Operation, init: Value, build: Rewriter) -> Operation:
    if ir.element_of(init.type) is not fill.operands[0].type:
        raise Refusal
    return copy_on(fill, [fill.operands[0], init], build)


def _check_same(one: Value, other: Value) -> None:
    if one is not other and not (is_constant(one) and attribute_of(one) is attribute_of(other)):
        raise Refusal


def _padding_of(pad: Operation) -> Value:
    padding = pad.regions[0].entry.terminator.operands[0]
    if is_defined_in(padding, pad) and not is_constant(padding):
        raise Refusal
    return padding


@dialect.implements(patterns, "linalg.copy", "linalg.transpose")
def copy_of_a_fill(op: Operation, build: Rewriter) -> Operation:
    return _refilled(_fill_behind(op.operands[0]), op.operands[1], build)


@dialect.implements(patterns, "linalg.copy")
def copy_over_a_fill(op: Operation, build: Rewriter) -> Kept:
    return updated(op, [op.operands[0], maker(op.operands[1], "linalg.fill").operands[1]])


@dialect.implements(patterns, "linalg.pack")
def packing_of_a_fill(op: Operation, build: Rewriter) -> Operation:
    fill, init = _fill_behind(op.operands[0]), op.operands[1]
    if padding := op.optional_operand("padding_value"):
        _check_same(padding, fill.operands[0])
    if len(init.raw_users) != 1:
        raise Refusal
    return _refilled(fill, init, build)


def element_of_a_fill(op: Operation, build: Rewriter) -> Value:
    return _fill_behind(op.operands[0]).operands[0]


def rearranged_fills(op: Operation, build: Rewriter) -> Operation:
    """For a reshape or a concatenation, which is applied to the inits instead."""
    fills = [_fill_behind(operand) for operand in op.operands if isinstance(operand.type, TensorType)]
    for other in fills[1:]:
        _check_same(fills[0].operands[0], other.operands[0])
    operands = [*(fill.operands[1] for fill in fills), *op.operands[len(fills) :]]
    return _refilled(fills[0], build.insert(Operation(op.kind, operands, op.result_types, op.attributes)).result, build)


def padding_of_a_fill(op: Operation, build: Rewriter) -> Value:
    fill = _fill_behind(op.operands[0])
    _check_same(_padding_of(op), fill.operands[0])
    sizes = padded_sizes(build, op)
    empty = build.value("tensor.empty", op.result.typed(TensorType).with_shape(statics_of(sizes)), *values_among(sizes))
    return cast_to(build, _refilled(fill, empty, build).result, op.result.type)


def _are_apart(one: Operation, other: Operation) -> bool:
    def ranges(op: Operation) -> Iterator[tuple[int, int] | None]:
        for offset, size, stride in zip(*map(statics_of, slice_parts(op)), strict=True):
            yield None if DYNAMIC in (offset, size, stride) or stride < 0 else (offset, offset + (size - 1) * stride)

    pairs = zip(ranges(one), ranges(other), strict=True)
    return any(first and second and (first[1] < second[0] or second[1] < first[0]) for first, second in pairs)


def padding_inserted_into_a_fill(op: Operation, build: Rewriter) -> Kept:
    """The padding is there already."""
    pad, whole, (offsets, _, strides) = maker(op.operands[0], "tensor.pad"), op.operands[1], slice_parts(op)
    if pad.result.typed(TensorType).rank != len(offsets) or not are_all(strides, 1):
        raise Refusal
    while (earlier := made_by(whole, op.name)) and _are_apart(earlier, op):
        whole = earlier.operands[1]
    _check_same(_padding_of(pad), _fill_behind(whole).operands[0])
    source = pad.operands[0]
    offsets = [sum_of(build, terms) for terms in zip(padding_amounts(pad, "low"), offsets, strict=True)]
    set_groups(op, source=[source])
    set_slice(op, [offsets, [size_of(build, source, at) for at in range(len(offsets))], strides])
    return Kept.CHANGED
