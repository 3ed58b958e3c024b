"""The cf dialect."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.common.values import case_values
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.interfaces.loops import Assumes, Cases, Condition
from mlir_lens.interfaces.memory import WRITE, Effect, MemoryEffects
from mlir_lens.ir import Attribute, Block, Operation, Type, Value

dialect = Dialect("cf")
dialect.implements(MemoryEffects, "cf.assert")(lambda op: [Effect(WRITE)])
dialect.implements(Assumes, "cf.assert")(lambda op: op.operands[0])
dialect.implements(Cases, "cf.switch")(case_values)
dialect.implements(Condition, "cf.cond_br")(lambda op: op.operands[0])


@dialect.implements(SuccessorOperands, "cf.br")
def all_operands(op: Operation, index: int) -> Sequence[Value]:
    return op.operands


@dialect.implements(SuccessorOperands, "cf.cond_br")
def operands_of_one_side(op: Operation, index: int) -> Sequence[Value]:
    return op.operand_group("falseDestOperands" if index else "trueDestOperands")


@dialect.implements(SuccessorOperands, "cf.switch")
def operands_of_one_case(op: Operation, index: int) -> Sequence[Value]:
    cases = op.nested_operands("caseOperands", "case_operand_segments")
    return (cases[index - 1] if index <= len(cases) else ()) if index else op.operand_group("defaultOperands")


@dialect.parses_directive("cf.SwitchOpCases")
def parse_cases(p: OpParser, flag_type: Type) -> tuple[Any, ...]:
    p.expect_keyword("default")
    p.expect(":")
    default = p.successor_with_operands()
    values, cases = [], []
    while p.accept(","):
        values.append(flag_type.wrap(p.integer()) if isinstance(flag_type, ir.IntegerType) else p.integer())
        p.expect(":")
        cases.append(p.successor_with_operands())
    case_values = ir.DenseElementsAttr(ir.VectorType((len(values),), flag_type), tuple(values)) if values else None
    return *default, case_values, *([case[part] for case in cases] for part in range(3))


@dialect.prints_directive("cf.SwitchOpCases")
def print_cases(
    p: Printer,
    op: Operation,
    flag_type: Type,
    default: Block,
    default_operands: list[Value],
    default_types: list[Type],
    values: Attribute | None,
    blocks: list[Block],
    operands: list[list[Value]],
    types: list[list[Type]],
) -> None:
    p.write("  default: ")
    p.successor(default, default_operands)
    numbers = values.values if isinstance(values, ir.DenseElementsAttr) else ()
    for number, block, passed in zip(numbers, blocks, operands, strict=True):
        p.write(",")
        p.newline()
        p.write(f"  {number}: ")
        p.successor(block, passed)
    if blocks:
        p.newline()


@dialect.verifies("cf.switch")
def has_a_value_for_each_case(op: Operation) -> Faults:
    values, cases = op.optional_attr("case_values", ir.DenseElementsAttr), len(op.successors) - 1
    flag_type = op.operand("flag").type
    if values and values.type.element is not flag_type:
        yield f"'flag' type ({flag_type!r}) should match case value type ({values.type.element!r})"
    if (count := values.type.element_count if values else 0) != cases:
        yield f"number of case values ({count}) should match number of case destinations ({cases})"
