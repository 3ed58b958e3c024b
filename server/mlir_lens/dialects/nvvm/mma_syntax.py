"""The syntax of `nvvm.mma.sync` and its sparse and block-scaled variants."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.nvvm.types import mma_element
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.grammars.definitions import Definitions
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("nvvm")

ELEMENT_ATTRIBUTES = ("multiplicandAPtxType", "multiplicandBPtxType")
MATRICES = ("A", "B", "C")


class _Clause(NamedTuple):
    """Operands after the matrices. Their types are not written."""

    keyword: str
    types: tuple[Type, ...]


_SPARSITY = (_Clause("sparseMetadata", (ir.I32,)), _Clause("selector", (ir.I32,)))
_SCALES = (_Clause("scaleA", (ir.I32, ir.I16, ir.I16)), _Clause("scaleB", (ir.I32, ir.I16, ir.I16)))
CLAUSES = {
    "nvvm.mma.sync": (),
    "nvvm.mma.sp.sync": _SPARSITY,
    "nvvm.mma.block_scale": _SCALES,
    "nvvm.mma.sp.block_scale": _SPARSITY + _SCALES,
}


def _is_scaled(name: str) -> bool:
    return name.endswith("block_scale")


def implied_elements(context: Definitions, name: str, types: Sequence[Type]) -> dict[str, Attribute]:
    """MLIR reads the multiplicands of `mma.sync` as it would accumulators, so `i32` implies `s32` there."""
    elements = (mma_element(type, is_accumulator=name == "nvvm.mma.sync") for type in types)
    return {
        attribute: context.make("#nvvm.mma_type", (element,))
        for attribute, element in zip(ELEMENT_ATTRIBUTES, elements, strict=False)
        if element
    }


def parse_group(p: OpParser, keyword: str) -> list[Use]:
    p.expect_keyword(keyword)
    return p.optional_uses("[")


def parse_matrix_types(p: OpParser, op: OpState) -> list[Type]:
    p.expect(":")
    p.expect("(")
    types = p.types()
    if len(types) != len(MATRICES):
        if _is_scaled(op.kind.name):
            raise p.error("expected exactly 3 types")
        if op.kind.name == "nvvm.mma.sp.sync" or len(types) > len(MATRICES):
            p.expect(")")
            raise p.error(f"expected one type for each operand segment but got {len(types)} types", op.start)
    p.expect(")")
    return types


@dialect.parses(*CLAUSES)
def parse_mma(p: OpParser, op: OpState) -> None:
    name = op.kind.name
    matrices = [parse_group(p, matrix) for matrix in MATRICES]
    clauses = [(clause, parse_group(p, clause.keyword)) for clause in CLAUSES[name]]
    written = p.optional_dictionary()
    types = parse_matrix_types(p, op)
    p.expect("->")
    op.result_types = p.result_types() if _is_scaled(name) else [p.type()]
    for uses, type in zip(matrices, types, strict=False):
        op.add(uses, type)
    for clause, uses in clauses:
        op.add(uses, clause.types if clause in _SCALES else ir.I32)
    op.attributes.update(implied_elements(p.context, name, types), **written)
    for attribute in ELEMENT_ATTRIBUTES:
        if attribute not in op.attributes and not _is_scaled(name):
            raise p.error(f"attribute {attribute} is not provided explicitly and cannot be inferred", op.start)
    if name == "nvvm.mma.sp.block_scale":
        op.attributes.setdefault("orderedMetadata", ir.UNIT)
    op.set_segments(*map(len, matrices), *(1 for clause, _ in clauses for _ in clause.types))


def print_operands(p: Printer, op: Operation) -> list[Type]:
    """Returns the type of each matrix's registers."""
    matrices = [op.operand_group(f"operand{matrix}") for matrix in MATRICES]
    for matrix, registers in zip(MATRICES, matrices, strict=True):
        p.write(f" {matrix}[{p.names(registers)}]")
    rest = iter(op.operands[sum(map(len, matrices)) :])
    for clause in CLAUSES[op.name]:
        p.write(f" {clause.keyword}[{p.names([next(rest) for _ in clause.types])}]")
    return [registers[0].type if registers else ir.I32 for registers in matrices]


@dialect.prints(*CLAUSES)
def print_mma(p: Printer, op: Operation) -> None:
    types = print_operands(p, op)
    elements = implied_elements(context_of(op), op.name, types)
    implied = [name for name, value in elements.items() if op.attributes.get(name) is value]
    p.attributes(op, OPERAND_SEGMENTS, *implied)
    p.write(" : ")
    p.function_type(types, op.result_types)
