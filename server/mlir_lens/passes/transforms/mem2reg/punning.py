"""Reads or writes the first bytes of an llvm value as another type."""

from mlir_lens import ir
from mlir_lens.dialects.dlti import layouts
from mlir_lens.dialects.dlti.entries import entries_of
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.rewriter import Rewriter

_POINTER_BITS = 64


def stated_layout(op: Operation) -> dict[object, ir.Attribute]:
    """The entries of the data layouts around it."""
    found = filter(None, map(layouts.layout_of, reversed(list(op.ancestors()))))
    return {key: value for layout in found for key, value in entries_of(layout).items()}


def bits_of(op: Operation, type: Type) -> int | None:
    """None for a type that cannot be cast to an integer."""
    if llvm.is_pointer(type):
        stated = stated_layout(op)
        entry = stated.get(type) or stated.get(llvm.pointer())
        return int(entry.data[0]) if isinstance(entry, ir.DenseElementsAttr) else _POINTER_BITS
    element = ir.element_of(type)
    if not isinstance(element, ir.IntegerType | ir.FloatType) or (isinstance(type, ir.VectorType) and type.scalable):
        return None
    return element.width * (type.element_count if isinstance(type, ir.VectorType) else 1)


def fits(op: Operation, part: Type, whole: Type) -> bool:
    if part is whole:
        return True
    small, large = bits_of(op, part), bits_of(op, whole)
    if small is None or large is None:
        return False
    return small == large if llvm.is_pointer(part) and llvm.is_pointer(whole) else small <= large


def integer(build: Rewriter, type: Type, number: int) -> Value:
    return build.value("llvm.mlir.constant", type, value=ir.IntegerAttr(number, type))


def _as_integer(op: Operation, type: Type) -> ir.IntegerType:
    return ir.IntegerType(bits_of(op, type) or 0)


def cast(op: Operation, build: Rewriter, value: Value, type: Type) -> Value:
    """To a type of the same size."""
    if value.type is type:
        return value
    is_from_pointer, is_to_pointer = llvm.is_pointer(value.type), llvm.is_pointer(type)
    if is_from_pointer == is_to_pointer:
        if earlier := made_by(value, "llvm.bitcast"):
            return cast(op, build, earlier.operands[0], type)
        return build.value("llvm.addrspacecast" if is_to_pointer else "llvm.bitcast", type, value)
    if is_from_pointer:
        return cast(op, build, build.value("llvm.ptrtoint", _as_integer(op, type), value), type)
    return build.value("llvm.inttoptr", type, cast(op, build, value, _as_integer(op, type)))


def _is_big_endian(op: Operation) -> bool:
    return stated_layout(op).get(ir.StringAttr("dlti.endianness")) is ir.StringAttr("big")


def extracted(op: Operation, build: Rewriter, whole: Value, type: Type) -> Value:
    small, large = _as_integer(op, type), _as_integer(op, whole.type)
    if small is large:
        return cast(op, build, whole, type)
    bits = cast(op, build, whole, large)
    if _is_big_endian(op):
        bits = build.like("llvm.lshr", bits, integer(build, large, large.width - small.width))
    return cast(op, build, build.value("llvm.trunc", small, bits), type)


def inserted(op: Operation, build: Rewriter, part: Value, whole: Value) -> Value:
    """`part` is smaller."""
    small, large = _as_integer(op, part.type), _as_integer(op, whole.type)
    old = cast(op, build, whole, large)
    new, kept = build.value("llvm.zext", large, cast(op, build, part, small)), -(1 << small.width)
    if _is_big_endian(op):
        rest = large.width - small.width
        new, kept = build.like("llvm.shl", new, integer(build, large, rest)), (1 << rest) - 1
    old = build.like("llvm.and", old, integer(build, large, kept))
    return cast(op, build, build.like("llvm.or", old, new), whole.type)
