"""Inline PTX, and the constraints that put its operands into registers."""

from collections.abc import Iterable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Refusal

_REGISTERS: dict[Type, str] = {ir.I1: "b", ir.I16: "h", ir.I32: "r", ir.I64: "l", ir.F32: "f", ir.F64: "d"}


def register_for(type: Type) -> str:
    """The letter of its constraint. A vector is packed into one register."""
    if llvm.is_pointer(type):
        return "r" if llvm.address_space(type) == Space.SHARED else "l"
    held = type
    if isinstance(type, ir.VectorType) and isinstance(type.element, ir.IntegerType | ir.FloatType):
        width = type.element_count * type.element.width
        floats = (each for each in (ir.F32, ir.F64) if each.width == width and isinstance(type.element, ir.FloatType))
        held = next(floats, ir.IntegerType(width))
    if held not in _REGISTERS:
        raise Refusal(f"PTX has no register for {type!r}; cast it to one of {ir.quoted(_REGISTERS)}")
    return _REGISTERS[held]


def constraint_for(value: Value) -> str:
    """Of an operand that is only read."""
    is_immediate = made_by(value, "llvm.mlir.constant") and isinstance(value.type, ir.IntegerType)
    return "n" if is_immediate and value.type is not ir.I1 else register_for(value.type)


def placeholders(first: int, count: int, separator: str = ", ") -> str:
    return separator.join(f"${at}" for at in range(first, first + count))


def inline_ptx(
    build: Builder, code: str, constraints: Iterable[str], operands: Sequence[Value], results: Sequence[Type] = ()
) -> Operation:
    return build.op(
        "llvm.inline_asm",
        operands,
        results,
        asm_string=code,
        constraints=",".join(constraints),
        has_side_effects=True,
        asm_dialect="att",
    )
