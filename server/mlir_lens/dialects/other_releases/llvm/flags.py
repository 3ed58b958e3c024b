"""How 19 and 20 write the flags of arithmetic."""

from collections.abc import Mapping
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import Constraint, DialectFacts
from mlir_lens.dialects.dialect import Dialect, OpParser, Printer
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("llvm", until=20)

_OVERFLOW = "#llvm.overflow"


@dialect.defines("llvm")
def _hold_overflow_flags_in_an_attribute(facts: DialectFacts) -> None:
    """The generic form has `#llvm.overflow<nsw>` where later releases have a number."""
    facts["constraints"].append(
        Constraint(summary="LLVM integer overflow flags", test=["isa", "$self", _OVERFLOW], definition=_OVERFLOW)
    )
    for op in facts["ops"].values():
        for slot in op.get("attributes", ()):
            if slot["name"] == "overflowFlags":
                slot["constraint"], slot["default"] = len(facts["constraints"]) - 1, "none"


@dialect.parses_directive("llvm.OverflowFlags")
def _parse_overflow(p: OpParser) -> tuple[Any, ...]:
    definition = p.context.attr_or_type_def(_OVERFLOW)
    assert definition and definition.enum
    if not p.accept_keyword("overflow"):
        return (None,)
    p.expect("<")
    flags = p.enum(definition.enum, "invalid overflow flag: expected nsw, nuw, or none")
    p.expect(">")
    return (definition.make(flags),)


@dialect.prints_directive("llvm.OverflowFlags")
def _print_overflow(p: Printer, op: Operation, flags: Attribute | None) -> None:
    if (spelling := op.enum("overflowFlags")) not in (None, "none"):
        p.write(f" overflow<{spelling}>")


@dialect.parses_directive("llvm.LLVMOpAttrs")
def _parse_attributes(p: OpParser) -> tuple[Any, ...]:
    """19 drops, without a word, fast-math flags of the wrong class."""
    written = p.optional_dictionary()
    if not ir.is_dialect_attr(written.get("fastmathFlags"), "llvm.fastmath"):
        written.pop("fastmathFlags", None)
    return (written,)


@dialect.prints_directive("llvm.LLVMOpAttrs")
def _print_attributes(p: Printer, op: Operation, attributes: Mapping[str, Attribute]) -> None:
    p.attributes(op, *op.kind.inherent & {"overflowFlags"})
