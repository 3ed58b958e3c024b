"""`nvvm.mma.sync` and its variants, whose attributes trunk writes as `shape = <...>, layout_a = row`."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.nvvm.mma_syntax import (
    CLAUSES,
    ELEMENT_ATTRIBUTES,
    MATRICES,
    implied_elements,
    parse_group,
    parse_matrix_types,
    print_operands,
)
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.formats.property_lists import value_syntax

dialect = Dialect("nvvm", since=TRUNK)


_ATTRIBUTES = {
    "shape": "shape",
    "b1_op": "b1Op",
    "int_overflow": "intOverflowBehavior",
    "layout_a": "layoutA",
    "layout_b": "layoutB",
    "multiplicand_a_ptx_type": "multiplicandAPtxType",
    "multiplicand_b_ptx_type": "multiplicandBPtxType",
    "ordered_metadata": "orderedMetadata",
    "scale_vec_size": "scaleVecSize",
    "block_scale_format": "blockScaleFormat",
    "kind": "kind",
}
"""By their keys, in the order in which they are printed."""


def _parse_property(p: OpParser, op: OpState) -> None:
    assert isinstance(op.kind, OpDefinition)
    start, key = p.pos, p.keyword()
    known = [each for each, name in _ATTRIBUTES.items() if name in op.kind.inherent]
    if key not in known:
        raise p.misspelt(f"unknown MMA property '{key}'", start, known)
    if (name := _ATTRIBUTES[key]) in op.attributes:
        raise p.error(f"duplicate property '{key}'", start)
    if name == "orderedMetadata":
        op.attributes[name] = ir.UNIT
    else:
        p.expect("=")
        op.attributes[name] = value_syntax(name, op.kind.constraints[name]).parse(p)


@dialect.parses(*CLAUSES)
def parse_mma(p: OpParser, op: OpState) -> None:
    name = op.kind.name
    matrices = [parse_group(p, matrix) for matrix in MATRICES]
    clauses = [(clause, parse_group(p, clause.keyword)) for clause in CLAUSES[name]]
    p.separated(lambda: _parse_property(p, op))
    op.read_attributes(refused=_ATTRIBUTES.values())
    types = parse_matrix_types(p, op)
    p.expect("->")
    op.result_types = p.result_types()
    for uses, type in zip(matrices, types, strict=False):
        op.add(uses, type)
    for clause, uses in clauses:
        op.add(uses, clause.types)
    op.attributes = implied_elements(p.context, name, types) | op.attributes
    for attribute in ELEMENT_ATTRIBUTES if name.endswith(".sync") else ():
        if attribute not in op.attributes:
            raise p.error(f"attribute {attribute} is not provided explicitly and cannot be inferred", op.start)
    if name == "nvvm.mma.sp.block_scale":
        op.attributes.setdefault("orderedMetadata", ir.UNIT)
    op.set_segments(*map(len, matrices), *(1 for clause, _ in clauses for _ in clause.types))


@dialect.prints(*CLAUSES)
def print_mma(p: Printer, op: Operation) -> None:
    assert isinstance(op.kind, OpDefinition)
    types = print_operands(p, op)
    implied = implied_elements(op.kind.context, op.name, types)
    shown = [
        key if value is ir.UNIT else f"{key} = {value_syntax(name, op.kind.constraints[name]).spell(p.show, value)}"
        for key, name in _ATTRIBUTES.items()
        if name in op.kind.inherent and (value := op.attributes.get(name)) and value is not implied.get(name)
    ]
    p.write(f" {', '.join(shown)}")
    p.attributes(op, *op.kind.inherent)
    p.write(" : ")
    p.function_type(types, op.result_types)
