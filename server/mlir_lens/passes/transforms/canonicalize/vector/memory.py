"""Masked accesses whose mask is known, and transfers that meet an earlier write to a tensor."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.dialects.vector.types import extents, vector_of
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, TensorType, Value, VectorType
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.folds.memref import are_all, slice_parts
from mlir_lens.passes.folds.tensor import same_indices
from mlir_lens.passes.folds.vector.memory import (
    are_disjoint,
    in_bounds,
    is_plain_transfer,
    is_same_place,
    moved_vector,
    uniform_value,
)
from mlir_lens.passes.folds.vector.parts import elements_of, shape_of
from mlir_lens.passes.patterns import Kept, Refusal, Replacement, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import destination_behind_a_cast
from mlir_lens.passes.transforms.canonicalize.vector.building import broadcast
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import new_view

dialect = Dialect("vector")

dialect.implements(patterns, "vector.transfer_write")(destination_behind_a_cast)


def _is_contiguous(base: Value) -> bool:
    """Whether it is a memref whose last dimension has no gaps."""
    layout = strided_layout(base.type) if isinstance(base.type, MemRefType) else None
    return layout is not None and layout.strides[-1:] in ((), (1,))


@dialect.implements(patterns, "vector.maskedload", "vector.expandload", "vector.gather")
@dialect.implements(patterns, "vector.maskedstore", "vector.compressstore", "vector.scatter")
def access_with_a_uniform_mask(op: Operation, build: Rewriter) -> Replacement:
    is_set, base, is_load = uniform_value(op.operand("mask")), op.operand("base"), "pass_thru" in op.kind.operands.index
    if is_set is False:
        return op.operand("pass_thru") if is_load else [base] * len(op.results)
    if is_set is None or "offsets" in op.kind.operands.index or not _is_contiguous(base):
        raise Refusal
    place = [base, *op.operand_group("indices")]
    return (
        build.op("vector.load", place, op.result_types)
        if is_load
        else build.op("vector.store", [moved_vector(op), *place])
    )


@dialect.implements(patterns, "vector.gather", "vector.scatter")
def access_to_consecutive_elements(op: Operation, build: Rewriter) -> Operation:
    steps, base = op.operand("indices"), op.operand("base")
    if not _is_contiguous(base) or len(shape_of(steps)) != 1 or (op.parent and op.parent.name == "vector.mask"):
        raise Refusal
    if not made_by(steps, "vector.step") and elements_of(steps) != list(range(shape_of(steps)[0])):
        raise Refusal
    name = "vector.maskedload" if op.name == "vector.gather" else "vector.maskedstore"
    return build.op(name, [base, *op.operand_group("offsets"), *op.operands[-2:]], op.result_types)


def _axes(transfer: Operation) -> list[int | None]:
    """For each dimension of the vector, that of the tensor. None where it is broadcast."""
    results = transfer.attr("permutation_map", AffineMapAttr).results
    return [each.position if isinstance(each, Dim) else None for each in results]


@dialect.implements(patterns, "vector.transfer_read")
def read_of_what_was_written(op: Operation, build: Rewriter) -> Value:
    write, type = maker(op.operands[0], "vector.transfer_write"), op.result.typed(VectorType)
    vector, written, read = write.operands[0], _axes(write), _axes(op)
    if (
        not all(is_plain_transfer(each) and all(in_bounds(each)) for each in (write, op))
        or not 0 < len(read) == type.rank
    ):
        raise Refusal
    sizes = {axis: extent for axis, extent in zip(read, extents(type), strict=True) if axis is not None}
    if op.operand_group("indices") != write.operand_group("indices") or sizes != dict(
        zip(written, extents(vector.type), strict=False)
    ):
        raise Refusal
    added = iter(range(type.rank))
    order = [next(added) if axis is None else read.count(None) + written.index(axis) for axis in read]
    wide = vector_of((extents(type)[order.index(at)] for at in range(type.rank)), type.element)
    return build.value("vector.transpose", type, broadcast(build, vector, wide), permutation=order)


@dialect.implements(patterns, "vector.transfer_write")
def overwritten_write(op: Operation, build: Rewriter) -> Kept:
    later = op
    while earlier := made_by(later.operand("base"), op.name):
        if is_same_place(earlier, op):
            return updated(later, [later.operands[0], earlier.operand("base"), *later.operands[2:]])
        if not are_disjoint(earlier, op) or len(earlier.result.raw_users) > 1:
            break
        later = earlier
    raise Refusal


def _only_user(op: Operation, name: str) -> Operation:
    users = op.result.raw_users if op.results else []
    if len(users) != 1 or users[0].name != name or users[0].is_opaque or users[0].operands[0] is not op.result:
        raise Refusal
    return users[0]


@dialect.implements(patterns, "vector.transfer_write")
def write_that_only_fills_a_slice(op: Operation, build: Rewriter) -> Kept:
    """It then writes into a slice of the tensor that the result is inserted in, which saves a buffer."""
    taken = _only_user(op, "tensor.extract_slice")
    put = _only_user(taken, "tensor.insert_slice")
    (offsets, sizes, strides), parts = slice_parts(taken), slice_parts(put)
    shape, vector, part = op.result.typed(TensorType).shape, op.operands[0], taken.result.typed(TensorType)
    if not are_all([*offsets, *op.operand_group("indices")], 0) or not are_all(strides + parts[2], 1):
        raise Refusal
    if not is_plain_transfer(op) or not same_indices(sizes, parts[1]) or not part.rank == len(shape) == len(_axes(op)):
        raise Refusal
    if shape_of(vector) != tuple(shape[axis or 0] for axis in _axes(op)):
        raise Refusal
    build.move_before(put)
    target = new_view(build, taken.name, put.operands[1], parts, part).result
    flags = ir.ArrayAttr((ir.FALSE,) * part.rank)
    new = build.op(
        op.name, [vector, target, *op.operands[2:]], [part], attributes={**op.attributes, "in_bounds": flags}
    )
    return updated(put, [new.result, *put.operands[1:]])
