"""Ops that have kept their names, and whose parts have changed."""

import re
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.passes.patterns import Refusal

dialect = Migrations()


@dialect.upgrades(re.compile(r"linalg\.winograd_.*"), to=21)
def sizes_are_an_enum(op: Operation, step: Step) -> None:
    del step.attributes["m"], step.attributes["r"]
    step.new_attributes["fmr"] = f"F_{op.integer('m')}_{op.integer('r')}"


@dialect.upgrades("linalg.map", to=22)
def body_takes_the_output(op: Operation, step: Step) -> None:
    op.regions[0].entry.add_argument(ir.element_of(op.operand("init").type), "_init")


@dialect.downgrades("linalg.map", to=21)
def body_takes_only_the_inputs(op: Operation, step: Step) -> None:
    block = op.regions[0].entry
    if block.arguments[-1].is_used:
        raise step.lacks(f"'{op.name}' that reads its output")
    block.set_arguments(block.arguments[:-1])


def _conversion(source: ir.Type, goal: ir.Type) -> str | None:
    if ir.INDEX in (source, goal):
        return "index_cast" if any(isinstance(each, ir.IntegerType) for each in (source, goal)) else None
    if not isinstance(source, ir.IntegerType | ir.FloatType) or not isinstance(goal, ir.IntegerType | ir.FloatType):
        return None
    from_float, to_float = (isinstance(each, ir.FloatType) for each in (source, goal))
    if from_float != to_float:
        return "sitofp" if to_float else "fptosi"
    if source.width == goal.width:
        return None
    widening, narrowing = ("extf", "truncf") if to_float else ("extsi", "trunci")
    return widening if source.width < goal.width else narrowing


@dialect.upgrades("linalg.fill", to=22)
def value_is_converted_first(op: Operation, step: Step) -> Sequence[Value] | None:
    value, element = op.operands[0], ir.element_of(op.operands[-1].type)
    if value.type is element:
        return None
    if (name := _conversion(value.type, element)) is None:
        raise Refusal(f"'{op.name}' no longer converts its value; convert it to {element!r} first")
    operands = [step.value(f"arith.{name}", element, value, hint="value"), op.operands[-1]]
    fill = step.op(op.name, operands, op.result_types, attributes=op.attributes)
    with step.excursion():
        body = step.new_block(fill.regions[0], [element, element])
        step.move_to_end(body)
        step.op("linalg.yield", body.arguments[:1])
    return fill.results
