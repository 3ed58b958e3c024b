"""The rule of `CastOpInterface`."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation, Type
from mlir_lens.ir.hooks import Hook

dialect = Dialect("builtin")

Castable: Hook[Callable[[Type, Type], bool]] = Hook()
"""Takes the types of its first operand and of its result."""


def has_one_index_side(source: Type, target: Type) -> bool:
    return (source is ir.INDEX) != (target is ir.INDEX)


@dialect.verifies("CastOpInterface")
def types_are_cast_compatible(op: Operation) -> Faults:
    is_compatible = Castable.of(op.kind)
    if is_compatible and not is_compatible(op.operands[0].type, op.result.type):
        operands = f"operand type{'s' * (len(op.operands) > 1)} {ir.quoted(op.operand_types)}"
        yield f"{operands} and result type {op.result.type!r} are cast incompatible"
