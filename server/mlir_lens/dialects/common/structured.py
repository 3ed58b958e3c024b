"""Syntax that the loops and conditionals of several dialects share."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import OpParser, OpState, Printer
from mlir_lens.ir import Operation, Region, Type, Value
from mlir_lens.ir.types import spell_results
from mlir_lens.syntax.grammars.op_parser import Argument, RegionSyntax, Use


def with_types(arguments: Sequence[Argument], types: Sequence[Type]) -> list[Argument]:
    return [argument.typed(type) for argument, type in zip(arguments, types, strict=True)]


def parse_iter_args(p: OpParser, op: OpState, count_complaint: str) -> tuple[list[Argument], list[Use]]:
    """`iter_args(%a = %x) -> f32`, or nothing. It sets the result types."""
    if not p.accept_keyword("iter_args"):
        return [], []
    arguments, initial = p.assignments()
    p.expect("->")
    op.result_types = p.result_types()
    if len(arguments) != len(op.result_types):
        raise p.error(count_complaint, op.start)
    return with_types(arguments, op.result_types), initial


def spell_arrow(p: Printer, op: Operation) -> str:
    """` -> f32`, or nothing for an op without results."""
    return f" -> {spell_results(op.result_types, p.show)}" if op.results else ""


def spell_carried(p: Printer, op: Operation, keyword: str, initial: Sequence[Value]) -> str:
    """` iter_args(%a = %x) -> (f32)`, for the last arguments of the op's body."""
    if not initial:
        return ""
    arguments = op.regions[0].entry.arguments[-len(initial) :]
    return f" {keyword}({p.assignments(arguments, initial)}) -> ({p.shown(op.result_types)})"


def print_body(p: Printer, op: Operation, region: Region) -> None:
    """Its arguments are named already, and its terminator is implied unless it says something."""
    last = region.entry.last
    p.write(" ")
    p.region(region, entry_arguments=False, terminators=bool(op.results or (last and last.attributes)))


def parse_then_else(p: OpParser, op: OpState) -> None:
    """`-> f32 {...} else {...} {attributes}`"""
    op.result_types = p.optional_arrow_types()
    op.regions.append(p.region())
    op.regions.append(p.region() if p.accept_keyword("else") else RegionSyntax())
    op.attributes.update(p.optional_dictionary())


def print_then_else(p: Printer, op: Operation, *elided: str) -> None:
    print_body(p, op, op.regions[0])
    if op.regions[1].blocks:
        p.write(" else")
        print_body(p, op, op.regions[1])
    p.attributes(op, *elided)
