"""Lists that mix constants and values, such as `[%i, 4, 0]`.

The constants are a dense array in which `DYNAMIC` marks the place of each value.
"""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, Printer
from mlir_lens.ir import DYNAMIC, Operation, Value
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("builtin")


def mixed(constants: Sequence[int], values: Sequence[Value]) -> list[int | Value]:
    remaining = iter(values)
    return [next(remaining) if constant == DYNAMIC else constant for constant in constants]


def parse_index_list(p: OpParser, opener: str = "[") -> tuple[list[Use], ir.DenseArrayAttr]:
    start = p.pos
    uses = []

    def entry() -> int:
        if use := p.optional_use():
            uses.append(use)
            return DYNAMIC
        return p.integer()

    constants = p.bracketed(opener, entry, " in dynamic index list")
    if any(abs(constant) > -DYNAMIC for constant in constants):
        raise p.error("integer value too large", start)
    return uses, ir.i64_array(constants)


def spell_index_list(p: Printer, constants: Sequence[int], values: Sequence[Value], brackets: str = "[]") -> str:
    entries = (p.name(entry) if isinstance(entry, Value) else str(entry) for entry in mixed(constants, values))
    return brackets[0] + ", ".join(entries) + brackets[1]


@dialect.parses_directive("DynamicIndexList")
def parse_directive(p: OpParser, *options: str) -> tuple[Any, ...]:
    return parse_index_list(p, "(" if "Paren" in options else "[")


@dialect.prints_directive("DynamicIndexList")
def print_directive(
    p: Printer, op: Operation, values: list[Value], constants: ir.DenseArrayAttr, *options: str
) -> None:
    p.write(spell_index_list(p, constants.values, values, "()" if "Paren" in options else "[]"))


def spell_subscripted(p: Printer, base: Value, indices: Sequence[Value]) -> str:
    """`%buffer[%i, %j]`"""
    return f"{p.name(base)}[{p.names(indices)}]"


def parse_trailing_uses(p: OpParser) -> list[Use]:
    """`, %a, %b`, or nothing."""
    return p.uses() if p.accept(",") else []
