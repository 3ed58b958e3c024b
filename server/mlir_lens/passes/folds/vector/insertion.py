"""The folds of the ops that put a vector together."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import constant_of_type, is_poison, made_by, splat_of
from mlir_lens.passes.folds.traits import source_of_the_same_type
from mlir_lens.passes.folds.vector.parts import (
    POISON_INDEX,
    elements_of,
    linear_position,
    make_position_static,
    poison_for,
    position_of,
    redirect,
    shape_of,
    static_position,
)

dialect = Dialect("vector")
dialect.implements(Fold, "vector.insert", "vector.insert_strided_slice")(source_of_the_same_type)

LARGEST_COPIED_CONSTANT = 256


@dialect.implements(Fold, "vector.insert")
def insertion(op: Operation) -> Folded:
    part, whole = op.operands[:2]
    type = op.result.typed(ir.VectorType)
    if changed := make_position_static(op, [part, whole]):
        return changed
    if (overwritten := made_by(whole, op.name)) and position_of(overwritten) == position_of(op):
        return redirect(op, [part, overwritten.operands[1]], position_of(op))
    if POISON_INDEX in op.integers("static_position"):
        return poison_for(op)
    if (position := static_position(op)) is None or not (new := elements_of(part)):
        return None
    if not (elements := elements_of(whole)) or (len(elements) > LARGEST_COPIED_CONSTANT and len(op.result.users) != 1):
        return None
    start = linear_position(position, type.shape)
    elements[start : start + len(new)] = new
    return constant_of_type(type, elements)


@dialect.implements(Fold, "vector.from_elements")
def from_elements(op: Operation) -> Folded:
    parts = made_by(op.operands[0], "vector.to_elements")
    if parts and parts.results == op.operands and parts.operands[0].type is op.result.type:
        return parts.operands[0]
    numbers = [number for operand in op.operands if (number := splat_of(operand)) is not None]
    return constant_of_type(op.result.type, numbers) if len(numbers) == len(op.operands) else None


@dialect.implements(Fold, "vector.shuffle")
def shuffle(op: Operation) -> Folded:
    (first, second), mask = op.operands, op.integers("mask")
    if not shape_of(first):
        return None
    length = shape_of(first)[0]
    for operand, start in ((first, 0), (second, length)):
        if mask == tuple(range(start, start + shape_of(operand)[0])):
            return operand
    if is_poison(first) and is_poison(second):
        return poison_for(op)
    known = [elements_of(operand) for operand in op.operands]
    if len(shape_of(first)) != 1 or not all(each or is_poison(x) for each, x in zip(known, op.operands, strict=True)):
        return None
    # Any number may stand for poison.
    filler = (known[0] or known[1] or [0])[0]
    elements = [*(known[0] or [filler] * length), *(known[1] or [filler] * shape_of(second)[0]), filler]
    return constant_of_type(op.result.type, [elements[index] for index in mask])


@dialect.implements(Fold, "vector.constant_mask")
def uniform_mask(op: Operation) -> Folded:
    sizes = op.integers("mask_dim_sizes")
    if sizes == (shape_of(op.result) or (1,)):
        return constant_of_type(op.result.type, [1])
    return None if any(sizes) else constant_of_type(op.result.type, [0])
