"""What the patterns for memrefs and tensors share: constants that move into types, and the casts that hide it."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Type, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.folds.memref import SLICE_PARTS, Index, number_of, slice_parts, statics_of, values_among
from mlir_lens.passes.folds.tensor import uncast
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter


def with_constants(indices: Sequence[Index], *, least: int = 0) -> list[Index]:
    """A constant below `least` is a fault when the program runs, and would be one in the IR if it were static."""
    return [each if (number := number_of(each)) is None or number < least else number for each in indices]


def slice_with_constants(op: Operation) -> list[list[Index]]:
    offsets, sizes, strides = slice_parts(op)
    return [with_constants(offsets), with_constants(sizes), [number_of(each) or each for each in strides]]


def is_in_bounds(parts: Sequence[Sequence[Index]], shape: Sequence[int]) -> bool:
    for offset, size, stride, limit in zip(*map(statics_of, parts), shape, strict=True):
        if DYNAMIC in (offset, limit):
            continue
        if offset >= limit or (
            DYNAMIC not in (size, stride) and size and not 0 <= offset + (size - 1) * stride < limit
        ):
            return False
    return True


def cast_to(build: Rewriter, value: Value, type: Type) -> Value:
    name = "memref.cast" if isinstance(type, MemRefType) else "tensor.cast"
    return value if value.type is type else build.value(name, type, value)


def retyped(value: Value, type: Type, build: Rewriter) -> Kept:
    """Give a result or an argument another type. Its users get a cast to the old one."""
    owner, old, users = value.owner, value.type, dict.fromkeys(value.raw_users)
    value.type = type
    with build.excursion():
        if isinstance(owner, Operation):
            build.move_after(owner)
        else:
            build.move_to_start(owner)
        cast = cast_to(build, value, old)
    for user in users:
        user.set_operands([cast if operand is value else operand for operand in user.operands])
    return Kept.CHANGED


def set_groups(op: Operation, **groups: Sequence[Value]) -> None:
    """Change some named groups of its operands."""
    new = [groups.get(name, op.operand_group(name)) for name in op.kind.operands.index]
    op.set_operands(value for group in new for value in group)
    if OPERAND_SEGMENTS in op.attributes:
        op.set_attribute(OPERAND_SEGMENTS, ir.i32_array(map(len, new)))


def set_indices(op: Operation, **lists: Sequence[Index]) -> None:
    """Change lists whose values are the group NAME, and whose numbers are the attribute `static_NAME`."""
    set_groups(op, **{name: values_among(indices) for name, indices in lists.items()})
    for name, indices in lists.items():
        op.set_attribute(f"static_{name}", ir.i64_array(statics_of(indices)))


def set_slice(op: Operation, parts: Sequence[Sequence[Index]]) -> None:
    set_indices(op, **dict(zip(SLICE_PARTS, parts, strict=True)))


def destination_behind_a_cast(op: Operation, build: Rewriter) -> Kept:
    """For an op whose result is its second operand with some elements changed."""
    stored, destination, *rest = op.operands
    if (plain := uncast(destination)) is destination or (op.parent and op.parent.name == "vector.mask"):
        raise Refusal
    op.set_operands([stored, plain, *rest])
    return retyped(op.result, plain.type, build)
