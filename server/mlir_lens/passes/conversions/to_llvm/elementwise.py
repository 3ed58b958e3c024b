"""Ops that have a twin in LLVM, and the unrolling of n-D vectors, which LLVM holds as arrays of 1-D rows."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter
from mlir_lens.passes.patterns import Refusal

_KEEP_THEIR_FASTMATH = ("arith.extf", "arith.truncf")
"""Their twins have no such flags, so the attribute stays as a discardable one."""


def rows_of(type: Type) -> tuple[list[tuple[int, ...]], Type]:
    """The positions of the rows in a converted vector type, and a row's type. Any other type is its own one row."""
    sizes = []
    while llvm.is_array(type):
        sizes.append(llvm.length_of(type))
        type = llvm.element_of(type)
    return list(product(*map(range, sizes))), type


def unrolled(build: LlvmConverter, type: Type, operands: Sequence[Value], make: Callable[..., Value]) -> Value:
    """A value of the converted `type`, from `make(row_type, *operand_rows)` for each row, or once if it is flat.

    `operands` are converted. One that is not an array goes to every row as it is.
    """
    positions, row_type = rows_of(type)
    if row_type is type:
        return make(type, *operands)
    result = build.poison(type)
    for position in positions:
        rows = [build.extract_value(each, *position) if llvm.is_array(each.type) else each for each in operands]
        result = build.insert_value(result, make(row_type, *rows), *position)
    return result


def by_rows(op: Operation, build: LlvmConverter, make: Callable[..., Value]) -> Value:
    """`unrolled`, on the op's own operands and result type."""
    return unrolled(build, build.result_type(op), build.all_converted(op.operands), make)


def require_llvm_floats(op: Operation) -> None:
    """The small float types are held as integers, on which float instructions do not work."""
    for type in map(ir.element_of, (*op.operand_types, *op.result_types)):
        if isinstance(type, ir.FloatType) and not llvm.is_float(type):
            raise Refusal(f"LLVM has no arithmetic on {type!r}")


def require_flat(op: Operation) -> None:
    if any(isinstance(type, ir.VectorType) and type.rank > 1 for type in op.operand_types):
        raise Refusal(f"'{op.name}' has no lowering for vectors of several dimensions")


def discardable_attributes(op: Operation) -> dict[str, Attribute]:
    return {name: value for name, value in op.attributes.items() if name not in op.kind.inherent}


def fastmath_of(op: Operation) -> str | None:
    """The `fastmathFlags` for an op that may have `fastmath`."""
    return op.enum("fastmath") if "fastmath" in op.kind.inherent else None


def carried_attributes(op: Operation, build: LlvmConverter, twin: str) -> dict[str, Any]:
    """The op's discardable attributes, and those of its flags that the op named `twin` has too."""
    flags: dict[str, Any] = {"fastmathFlags": fastmath_of(op), "isExact": op.attributes.get("isExact")}
    if "overflowFlags" in op.kind.inherent:
        bits = build.enum_number("#arith.overflow", op.enum("overflowFlags") or "none")
        flags["overflowFlags"] = ir.IntegerAttr(bits, ir.I32)
    accepted = build.context.kind(twin).inherent
    carried = {name: flag for name, flag in flags.items() if name in accepted}
    if op.name in _KEEP_THEIR_FASTMATH:
        carried["fastmath"] = op.attributes.get("fastmath")
    return discardable_attributes(op) | carried


def one_to_one(op: Operation, build: LlvmConverter, twin: str, **inherent: Any) -> Value:
    """The op named `twin` on the same operands, for an op with one result."""
    attributes = carried_attributes(op, build, twin)
    return by_rows(op, build, lambda type, *rows: build.value(twin, type, *rows, attributes=attributes, **inherent))
