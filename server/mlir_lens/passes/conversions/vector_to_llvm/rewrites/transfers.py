"""Transfers of at most one dimension become loads and stores."""

from mlir_lens import ir
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.dialects.vector.types import loop_positions
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, Value, VectorType
from mlir_lens.passes.conversions.vector_to_llvm.building import broadcast, require_unmasked, size_along
from mlir_lens.passes.folds.vector.memory import in_bounds, moved_vector, set_in_bounds, set_mask
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()

TRANSFERS = ("vector.transfer_read", "vector.transfer_write")


def _require_flat(op: Operation) -> VectorType:
    require_unmasked(op)
    if (type := moved_vector(op).typed(VectorType)).rank > 1:
        raise Refusal
    return type


def _direction(op: Operation) -> int | None:
    """The dimension of the base that the vector runs along. None where there is only one element to move."""
    return next(iter(loop_positions(op.attr("permutation_map", AffineMapAttr))), None)


@patterns.lowers(*TRANSFERS)
def mask_what_is_out_of_bounds(op: Operation, build: Rewriter) -> Operation:
    type, along, base = _require_flat(op), _direction(op), op.operand("base")
    if all(in_bounds(op)) or along is None:
        raise Refusal
    size = size_along(build, base, along)
    room = build.like("arith.subi", size, op.operand_group("indices")[along], hint="room")
    mask = build.value("vector.create_mask", type.with_element(ir.I1), room, hint="mask")
    if given := op.optional_operand("mask"):
        mask = build.like("arith.andi", mask, given, hint="mask")
    set_mask(masked := build.clone(op), mask)
    set_in_bounds(masked, [True])
    return masked


def is_side_by_side(op: Operation, type: MemRefType) -> bool:
    layout = strided_layout(type)
    return bool(layout and layout.strides[-1:] in ((), (1,)) and _direction(op) in (None, type.rank - 1))


def _place(op: Operation, moved: VectorType) -> list[Value]:
    base = op.operand("base")
    if not isinstance(type := base.type, MemRefType):
        raise Refusal(f"only a memref can be addressed, not {type!r}")
    if not is_side_by_side(op, type):
        raise Refusal(f"the elements that it moves do not lie side by side in {type!r}")
    if type.element not in (moved, moved.element) or not all(in_bounds(op)):
        raise Refusal(f"the elements of {type!r} are not those of {moved!r}")
    return [base, *op.operand_group("indices")]


@patterns.lowers("vector.transfer_read")
def read(op: Operation, build: Rewriter) -> Value:
    type = _require_flat(op)
    is_broadcast = _direction(op) is None and op.attr("permutation_map", AffineMapAttr).results
    loaded = type.with_shape([1]) if is_broadcast else type
    place = _place(op, loaded)
    if mask := op.optional_operand("mask"):
        value = build.like("vector.maskedload", *place, mask, broadcast(build, op.operand("padding"), loaded))
    else:
        value = build.value("vector.load", loaded, *place)
    return broadcast(build, value, type) if is_broadcast else value


@patterns.lowers("vector.transfer_write")
def write(op: Operation, build: Rewriter) -> Operation:
    place = _place(op, _require_flat(op))
    if mask := op.optional_operand("mask"):
        return build.op("vector.maskedstore", [*place, mask, op.operands[0]])
    return build.op("vector.store", [op.operands[0], *place])
