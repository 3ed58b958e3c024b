"""Branches, and the addresses of blocks."""

from collections.abc import Iterator, Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer, plain
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.ir import Attribute, Block, DialectAttr, Operation, Type, Value, symbols

dialect = Dialect("llvm")

dialect.implements(SuccessorOperands, "llvm.br")(lambda op, index: op.operands)
dialect.implements(SuccessorOperands, "llvm.cond_br")(
    lambda op, index: op.operand_group("falseDestOperands" if index else "trueDestOperands")
)
dialect.implements(SuccessorOperands, "llvm.invoke")(
    lambda op, index: op.operand_group("unwindDestOperands" if index else "normalDestOperands")
)


def _group_at(groups: Sequence[Sequence[Value]], index: int) -> Sequence[Value]:
    return groups[index] if index < len(groups) else ()


@dialect.implements(SuccessorOperands, "llvm.switch")
def operands_of_one_case(op: Operation, index: int) -> Sequence[Value]:
    if index == 0:
        return op.operand_group("defaultOperands")
    return _group_at(op.nested_operands("caseOperands", "case_operand_segments"), index - 1)


@dialect.implements(SuccessorOperands, "llvm.indirectbr")
def operands_of_one_target(op: Operation, index: int) -> Sequence[Value]:
    return _group_at(op.nested_operands("succOperands", "indbr_operand_segments"), index)


def _columns(targets: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    """The blocks, their operands, and the types of those."""
    return tuple([target[part] for target in targets] for part in range(3))


def _print_targets(p: Printer, labels: Sequence[str], blocks: list[Block], operands: list[list[Value]]) -> None:
    p.write("[")
    for at, (label, block, passed) in enumerate(zip(labels, blocks, operands, strict=True)):
        p.write("," if at else "")
        p.newline()
        p.write(f"  {label}")
        p.successor(block, passed)
    if blocks:
        p.newline()
    p.write("]")


@dialect.parses_directive("llvm.SwitchOpCases")
def _parse_cases(p: OpParser, flag_type: Type) -> tuple[Any, ...]:
    values = []

    def case() -> tuple[Any, ...]:
        values.append((flag_type if isinstance(flag_type, ir.IntegerType) else ir.I64).wrap(p.integer()))
        p.expect(":")
        return p.successor_with_operands()

    cases = p.bracketed("[", case)
    case_values = ir.DenseElementsAttr(ir.VectorType((len(values),), flag_type), tuple(values)) if values else None
    return case_values, *_columns(cases)


@dialect.prints_directive("llvm.SwitchOpCases")
def _print_cases(
    p: Printer,
    op: Operation,
    flag_type: Type,
    values: Attribute | None,
    blocks: list[Block],
    operands: list[list[Value]],
    types: list[list[Type]],
) -> None:
    numbers = values.values if isinstance(values, ir.DenseElementsAttr) else ()
    if blocks:
        _print_targets(p, [f"{number}: " for number in numbers], blocks, operands)
    else:
        p.write(f"[\n{p.indent}]")


@dialect.parses_directive("llvm.IndirectBrOpSucessors")
def _parse_indirect_targets(p: OpParser, address_type: Type) -> tuple[Any, ...]:
    return _columns(p.bracketed("[", p.successor_with_operands))


@dialect.prints_directive("llvm.IndirectBrOpSucessors")
def _print_indirect_targets(
    p: Printer, op: Operation, address_type: Type, blocks: list[Block], operands: list[list[Value]], types: object
) -> None:
    _print_targets(p, [""] * len(blocks), blocks, operands)


@dialect.verifies("llvm.switch")
def has_a_value_for_each_case(op: Operation) -> Faults:
    values = op.optional_attr("case_values", ir.DenseElementsAttr)
    if (values.type.element_count if values else 0) != len(op.successors) - 1:
        yield "expects number of case values to match number of case destinations"
    weights = op.optional_attr("branch_weights", ir.DenseArrayAttr)
    if op.kind.release <= 20 and weights and len(weights.values) != len(op.successors):
        counts = f"{len(weights.values)} vs {len(op.successors)}"
        yield plain(f"expects number of branch weights to match number of successors: {counts}")
    if values and values.type.element is not op.operand("value").type:
        yield plain("expects case value type to match condition value type")


def _tags_in(function: Operation, tag: Attribute) -> Iterator[Operation]:
    return (op for op in function.walk() if op.name == "llvm.blocktag" and op.attributes.get("tag") is tag)


@dialect.verifies("llvm.blocktag")
def tag_is_unique(op: Operation) -> Faults:
    function, tag = op.enclosing("llvm.func"), op.attr("tag", DialectAttr)
    if function and next(_tags_in(function, tag)) is not op:
        yield plain(f"duplicate block tag '{tag['id']}' in the same function: ")


@dialect.verifies("llvm.blockaddress")
def names_a_tagged_block(op: Operation) -> Faults:
    address = op.attr("block_addr", DialectAttr)
    function = symbols.resolve(op, address["function"])
    if function is None or function.name != "llvm.func" or not any(_tags_in(function, address["tag"])):
        yield "expects an existing block label target in the referenced function"
