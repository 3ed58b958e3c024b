"""The folds of masks and of the ops that access memory."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import made_by, splat_of
from mlir_lens.passes.folds.memref import look_through_casts
from mlir_lens.passes.folds.tensor import look_through_tensor_casts
from mlir_lens.passes.folds.vector.parts import shape_of
from mlir_lens.passes.patterns import Kept

dialect = Dialect("vector")

dialect.implements(Fold, "vector.load", "vector.store", "vector.maskedload", "vector.maskedstore")(look_through_casts)


def uniform_value(mask: Value) -> bool | None:
    """What all of a mask's bits are known to be."""
    if (bit := splat_of(mask)) is not None:
        return bool(bit)
    if fixed := made_by(mask, "vector.constant_mask"):
        sizes = fixed.integers("mask_dim_sizes")
        return True if sizes == (shape_of(mask) or (1,)) else None if all(sizes) else False
    made = made_by(mask, "vector.create_mask")
    return False if made and any((size := splat_of(each)) is not None and size <= 0 for each in made.operands) else None


def moved_vector(access: Operation) -> Value:
    return access.operand("valueToStore") if "valueToStore" in access.kind.operands.index else access.result


def in_bounds(transfer: Operation) -> list[bool]:
    return [flag is ir.TRUE for flag in transfer.attr("in_bounds", ir.ArrayAttr)]


def set_in_bounds(transfer: Operation, flags: list[bool]) -> Kept:
    transfer.set_attribute("in_bounds", ir.ArrayAttr(tuple(ir.IntegerAttr(flag, ir.I1) for flag in flags)))
    return Kept.CHANGED


def set_mask(transfer: Operation, mask: Value | None) -> Kept:
    *others, present = transfer.integers(OPERAND_SEGMENTS)
    masks = [mask] if mask else []
    transfer.set_operands([*transfer.operands[: len(transfer.operands) - present], *masks])
    transfer.set_attribute(OPERAND_SEGMENTS, ir.i32_array([*others, len(masks)]))
    return Kept.CHANGED


def _infer_bounds(op: Operation) -> Kept | None:
    shape, indices = op.operand("base").typed(ir.ShapedType).shape, op.operand_group("indices")
    results, old = op.attr("permutation_map", AffineMapAttr).results, in_bounds(op)
    fits = {}
    for at, (result, extent) in enumerate(zip(results, extents(moved_vector(op).type), strict=False)):
        if isinstance(result, Dim):
            start = None if extent.is_scalable else splat_of(indices[result.position])
            fits[at] = old[at] or (start is not None and start + extent.size <= shape[result.position])
    new = [fits.get(at, flag or all(fits.values())) for at, flag in enumerate(old)]
    return None if new == old else set_in_bounds(op, new)


def is_same_place(first: Operation, second: Operation) -> bool:
    return (
        first.operand_group("indices") == second.operand_group("indices")
        and first.attributes["permutation_map"] is second.attributes["permutation_map"]
        and moved_vector(first).type is moved_vector(second).type
        and is_plain_transfer(first)
        and is_plain_transfer(second)
    )


def is_plain_transfer(transfer: Operation) -> bool:
    """Whether it has no mask, either as an operand or around it."""
    return not transfer.operand_group("mask") and not (transfer.parent and transfer.parent.name == "vector.mask")


def are_disjoint(first: Operation, second: Operation) -> bool:
    """Whether constant indices keep two transfers of one tensor apart."""
    type, map = moved_vector(first).type, first.attr("permutation_map", AffineMapAttr)
    if type is not moved_vector(second).type or map is not second.attributes["permutation_map"]:
        return False
    spans = dict(zip(map.results, extents(type), strict=False))
    for at, pair in enumerate(zip(first.operand_group("indices"), second.operand_group("indices"), strict=True)):
        (one, other), span = (splat_of(index) for index in pair), spans.get(Dim(at), Extent(1))
        if one is not None and other is not None and not span.is_scalable and abs(one - other) >= span.size:
            return True
    return False


def _simplify_transfer(op: Operation) -> Folded:
    mask = op.optional_operand("mask")
    return _infer_bounds(op) or (set_mask(op, None) if mask and uniform_value(mask) else look_through_casts(op))


@dialect.implements(Fold, "vector.transfer_read")
def read(op: Operation) -> Folded:
    write = made_by(op.operands[0], "vector.transfer_write")
    while write and are_disjoint(write, op):
        write = made_by(write.operand("base"), write.name)
    if write and all(in_bounds(write)) and is_same_place(write, op):
        return write.operands[0]
    return _simplify_transfer(op) or look_through_tensor_casts(op)


@dialect.implements(Fold, "vector.transfer_write")
def write(op: Operation) -> Folded:
    base, read = op.operand("base"), made_by(op.operands[0], "vector.transfer_read")
    if op.results and read and is_same_place(read, op):
        source = read.operands[0]
        is_whole = (
            source.type is base.type
            and shape_of(read.result) == base.typed(ir.ShapedType).shape
            and op.attr("permutation_map", AffineMapAttr).is_identity
            and all(splat_of(index) == 0 for index in op.operand_group("indices"))
        )
        if source is base or is_whole:
            return source
    return _simplify_transfer(op)


@dialect.implements(Fold, "vector.mask")
def needless_mask(op: Operation) -> Folded:
    body = op.regions[0].entry
    masked, end = body.first, body.terminator
    if masked is end:
        return end.operands if op.results and not op.optional_operand("passthru") else None
    if not uniform_value(op.operands[0]):
        return None
    assert masked and op.block
    op.block.insert(masked, op)
    return masked.results
