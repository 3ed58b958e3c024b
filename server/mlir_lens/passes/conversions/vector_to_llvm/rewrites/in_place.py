"""What mlir-opt leaves to other passes. In place none follows, so these ops are unrolled here."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.dialects.vector.types import loop_positions, transfer_mask_type
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, Value, VectorType
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.arithmetic import combined, index_constant
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    broadcast,
    extract,
    extract_slice,
    filled,
    insert,
    leading_size,
    masked_op,
    poison,
    require_unmasked,
    row_type,
    size_along,
    transposed,
)
from mlir_lens.passes.conversions.vector_to_llvm.rewrites.transfers import TRANSFERS, is_side_by_side
from mlir_lens.passes.folds.vector.memory import in_bounds, moved_vector, set_mask
from mlir_lens.passes.folds.vector.parts import positions_in
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


@patterns.lowers("vector.mask")
def mask_becomes_an_operand(op: Operation, build: Rewriter) -> Operation:
    transfer = masked_op(op, *TRANSFERS)
    if transfer.optional_operand("mask"):
        raise Refusal
    set_mask(copy := build.clone(transfer), op.operand("mask"))
    return copy


def _advanced(build: Rewriter, indices: Sequence[Value], dimension: int, distance: int) -> list[Value]:
    advanced = list(indices)
    if distance:
        advanced[dimension] = build.like("arith.addi", indices[dimension], index_constant(build, distance), hint="row")
    return advanced


def _row_mask(op: Operation, build: Rewriter, at: int, indices: Sequence[Value], rest: AffineMapAttr) -> Value | None:
    """A row that lies outside the memref is masked off whole."""
    map, given = op.attr("permutation_map", AffineMapAttr), op.optional_operand("mask")
    along = loop_positions(map)
    if given and (along != sorted(along) or len(along) != len(map.results)):
        raise Refusal("a masked transfer can be split into rows only where it neither permutes nor broadcasts")
    mask = given and extract(build, given, at)
    if in_bounds(op)[0] or not isinstance(map.results[0], Dim):
        return mask
    size = size_along(build, op.operand("base"), along[0])
    is_inside = build.value("arith.cmpi", ir.I1, indices[along[0]], size, predicate="slt", hint="inside")
    row = row_type(moved_vector(op).type)
    assert isinstance(row, VectorType)
    inside = broadcast(build, is_inside, transfer_mask_type(row, rest))
    return combined(build, "and", inside, mask) if mask else inside


def _row_access(op: Operation, build: Rewriter, type: VectorType, at: int) -> Operation:
    indices: Sequence[Value] = op.operand_group("indices")
    operands: dict[str, Value | Sequence[Value] | None] = {"base": op.operand("base")}
    if not op.results:
        operands["valueToStore"] = extract(build, op.operands[0], at)
    results = [row_type(type)] * len(op.results)
    if op.name not in TRANSFERS:
        operands["indices"] = _advanced(build, indices, -type.rank, at)
        return build.op(op.name, operands, results, nontemporal=op.attributes.get("nontemporal"))
    map = op.attr("permutation_map", AffineMapAttr)
    if isinstance(leading := map.results[0], Dim):
        indices = _advanced(build, indices, leading.position, at)
    rest = AffineMapAttr(map.dims, 0, map.results[1:])
    operands |= {"indices": indices, "mask": _row_mask(op, build, at, indices, rest)}
    if op.results:
        operands["padding"] = op.operand("padding")
    flags = ir.ArrayAttr(op.attr("in_bounds", ir.ArrayAttr).items[1:])
    return build.op(op.name, operands, results, permutation_map=rest, in_bounds=flags)


@patterns.lowers("vector.load", "vector.store", *TRANSFERS)
def access_by_rows(op: Operation, build: Rewriter) -> Value | None:
    type, base = moved_vector(op).typed(VectorType), op.operand("base").type
    if type.rank < 2:
        raise Refusal
    require_unmasked(op)
    if not isinstance(base, MemRefType) or base.element is not type.element:
        raise Refusal(f"only a memref of {type.element!r} can be accessed row by row, not {base!r}")
    if op.name not in TRANSFERS and base.rank < type.rank:
        raise Refusal(f"{type!r} has more dimensions than {base!r}")
    if op.results:
        return filled(build, poison(build, type), lambda at: _row_access(op, build, type, at).result)
    for at in range(leading_size(type)):
        _row_access(op, build, type, at)
    return None


def _element_access(op: Operation, build: Rewriter, type: VectorType, along: int, at: int) -> Value | None:
    place = [op.operand("base"), *_advanced(build, op.operand_group("indices"), along, at)]
    mask = op.optional_operand("mask")
    if mask is None and op.results:
        return build.value("memref.load", type.element, *place, hint="element")
    if mask is None:
        build.op("memref.store", [extract(build, op.operands[0], at), *place])
        return None
    flag = extract_slice(build, mask, [at], [1])
    if op.results:
        padding = broadcast(build, op.operand("padding"), type.with_shape([1]))
        return extract(build, build.like("vector.maskedload", *place, flag, padding, hint="element"), 0)
    build.op("vector.maskedstore", [*place, flag, extract_slice(build, op.operands[0], [at], [1])])
    return None


@patterns.lowers(*TRANSFERS)
def access_by_elements(op: Operation, build: Rewriter) -> Value | None:
    """Of a column, or of a row whose elements lie apart."""
    type, base = moved_vector(op).typed(VectorType), op.operand("base").type
    along = loop_positions(op.attr("permutation_map", AffineMapAttr))
    if type.rank != 1 or not along or not isinstance(base, MemRefType) or base.element is not type.element:
        raise Refusal
    if is_side_by_side(op, base) or not all(in_bounds(op)) or not (layout := strided_layout(base)):
        raise Refusal
    if op.optional_operand("mask") and layout.strides[-1] != 1:
        raise Refusal
    require_unmasked(op)
    result = poison(build, type) if op.results else None
    for at in range(leading_size(type)):
        if (element := _element_access(op, build, type, along[0], at)) and result:
            result = insert(build, element, result, at)
    return result


@patterns.lowers("vector.multi_reduction")
def reduction_by_rows(op: Operation, build: Rewriter) -> Value:
    require_unmasked(op)
    (source, start), reduced, kind = op.operands, op.integers("reduction_dims"), op.enum("kind") or ""
    if not reduced:
        return combined(build, kind, start, source)
    type = source.typed(VectorType)
    length = math.prod(leading_size(type, at) for at in reduced)
    source = transposed(build, source, sorted(range(type.rank), key=reduced.__contains__))

    def reduce(part: Value, initial: Value) -> Value:
        if len(reduced) > 1:
            part = build.value("vector.shape_cast", VectorType((length,), type.element), part, hint="flat")
        return build.value("vector.reduction", type.element, part, initial, kind=kind, hint="reduced")

    if not isinstance(start.type, VectorType):
        return reduce(source, start)
    result = start
    for position in positions_in(leading_size(start.type, at) for at in range(start.type.rank)):
        total = reduce(extract(build, source, *position), extract(build, start, *position))
        result = insert(build, total, result, *position)
    return result
