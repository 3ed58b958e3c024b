"""What memrefs and tensors share: dynamic sizes, reassociation and reshaping."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Faults
from mlir_lens.ir import DYNAMIC, Operation, ShapedType

Reassociation = Sequence[Sequence[int]]
"""For each dimension of the collapsed shape, those of the expanded shape that it stands for."""


def integer_items(array: ir.Attribute) -> list[int]:
    """Of an array that a constraint ensures to hold integers."""
    assert isinstance(array, ir.ArrayAttr)
    return [item.value for item in array if isinstance(item, ir.IntegerAttr)]


def reassociation_of(op: Operation) -> Reassociation:
    return [integer_items(group) for group in op.attr("reassociation", ir.ArrayAttr)]


def merged_size(sizes: Sequence[int]) -> int:
    return DYNAMIC if DYNAMIC in sizes else math.prod(sizes)


def collapsed_shape(shape: Sequence[int], groups: Reassociation) -> tuple[int, ...]:
    return tuple(merged_size([shape[at] for at in group]) for group in groups)


def dynamic_size_faults(type: ShapedType, given: int) -> Faults:
    if (wanted := type.shape.count(DYNAMIC)) != given:
        yield f"incorrect number of dynamic sizes, has {given}, expected {wanted}"


def element_faults(name: str, type: ShapedType, other_name: str, other: ShapedType) -> Faults:
    if type.element is not other.element:
        yield f"{name} element type ({type.element!r}) does not match {other_name} element type ({other.element!r})"


def stated_size_faults(op: Operation) -> Faults:
    """Of an `expand_shape` whose output shape has the right length."""
    result = op.result.typed(ShapedType)
    if op.kind.release >= 23:
        yield from dynamic_size_faults(result, len(op.operand_group("output_shape")))
    for at, (size, given) in enumerate(zip(result.shape, op.integers("static_output_shape"), strict=True)):
        if size not in (given, DYNAMIC):
            yield f"invalid output shape provided at pos {at}"


def output_shape_faults(op: Operation, entries: str) -> Faults:
    """Of an `expand_shape`. `entries` is the dialect's word for them."""
    sizes, rank = op.integers("static_output_shape"), op.result.typed(ShapedType).rank
    if len(sizes) != rank:
        found = f"but found {len(sizes)} inputs instead"
        yield f"expected number of static shape {entries} to be equal to the output rank ({rank}) {found}"
    if (wanted := sizes.count(DYNAMIC)) != (given := len(op.operand_group("output_shape"))):
        counts = f"static_output_shape has {wanted} dynamic dims while output_shape has {given} values"
        yield f"mismatch in dynamic dims in output_shape and static_output_shape: {counts}"


def shape_operand_faults(op: Operation, kind: str) -> Faults:
    """Of a `reshape` to a ranked `kind`: memref or tensor."""
    length = op.operand("shape").typed(ShapedType).shape[0]
    if length == DYNAMIC:
        yield f"cannot use shape operand with dynamic length to reshape to statically-ranked {kind} type"
    if length != op.result.typed(ShapedType).rank:
        yield f"length of shape operand differs from the result's {kind} rank"
