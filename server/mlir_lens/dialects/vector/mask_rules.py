"""The rules of the ops that make and apply masks."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.vector import types
from mlir_lens.ir import Operation, Value, VectorType

dialect = Dialect("vector")


@dialect.verifies("vector.constant_mask")
def sizes_lie_within_the_mask(op: Operation) -> Faults:
    dimensions, sizes = types.extents(op.result.type), op.integers("mask_dim_sizes")
    if not dimensions:
        if len(sizes) != 1:
            yield plain("array attr must have length 1 for 0-D vectors")
        if sizes[0] not in (0, 1):
            yield plain("mask dim size must be either 0 or 1 for 0-D vectors")
        return
    if len(sizes) != len(dimensions):
        yield "must specify array attr of size equal vector result rank"
    for size, extent in zip(sizes, dimensions, strict=True):
        if not 0 <= size <= extent.size:
            yield "array attr of size out of bounds of vector result dimension size"
        if extent.is_scalable and size not in (0, extent.size):
            yield "only supports 'none set' or 'all set' scalable dimensions"
    if any(sizes) and not all(sizes):
        yield "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"


@dialect.verifies("vector.create_mask")
def has_a_size_for_each_dimension(op: Operation) -> Faults:
    rank = op.result.typed(VectorType).rank
    if not rank and len(op.operands) != 1:
        yield "must specify exactly one operand for 0-D create_mask"
    if rank and len(op.operands) != rank:
        yield "must specify an operand for each result vector dimension"


def _vector_at(values: Sequence[Value], at: int) -> VectorType:
    """An op is asked for its mask before it is verified, so the value may be missing."""
    if not -len(values) <= at < len(values):
        raise ir.Unknowable
    return values[at].typed(VectorType)


def mask_type_for(masked: Operation) -> VectorType:
    match masked.name:
        case "vector.contract" if len(types.indexing_maps(masked)) == len(masked.operands) == 3:
            lhs, rhs = types.loop_extents(masked)
            return types.vector_of((extent for _, extent in sorted((lhs | rhs).items())), ir.I1)
        case "vector.transfer_read" | "vector.transfer_write":
            vector = _vector_at(masked.results if masked.name == "vector.transfer_read" else masked.operands, 0)
            return types.transfer_mask_type(vector, masked.attr("permutation_map", ir.AffineMapAttr))
        case "vector.reduction" | "vector.multi_reduction":
            return _vector_at(masked.operands, 0).with_element(ir.I1)
        case "vector.outerproduct":
            return _vector_at(masked.results, 0).with_element(ir.I1)
        case "vector.gather":
            return _vector_at(masked.operands, -3).with_element(ir.I1)  # its vector of indices
    raise ir.Unknowable


@dialect.verifies("vector.mask")
def masks_one_op_and_returns_its_results(op: Operation) -> Faults:
    *body, terminator = op.regions[0].entry.ops
    if len(body) > 1:
        yield "expects only one operation to mask"
    if terminator.name != "vector.yield":
        yield "expects a terminator within the mask region"
    if len(terminator.operands) != len(op.results):
        yield "expects number of results to match mask region yielded values"
    if not body or not (masked := body[0]).kind.is_registered:
        return
    if not masked.has_trait("MaskableOpInterface"):
        if op.kind.release == 19:
            return
        yield "expects a MaskableOpInterface within the mask region"
    if len(masked.results) != len(op.results):
        yield "expects number of results to match maskable operation number of results"
    if op.kind.release >= 21 and masked.results != tuple(operand.defined for operand in terminator.operands):
        yield "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
    if masked.result_types != op.result_types:
        yield "expects result type to match maskable operation result type"
    if op.operand("mask").type is not (wanted := mask_type_for(masked)):
        yield f"expects a {wanted!r} mask for the maskable operation"
    if passthru := op.optional_operand("passthru"):
        if masked.name != "vector.transfer_read":
            yield "doesn't expect a passthru argument for this maskable operation"
        if passthru.type is not op.result.type:
            yield "expects passthru type to match result type"
