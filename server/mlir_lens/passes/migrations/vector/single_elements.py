"""Older releases let a vector of one element stand for that element."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades("vector.extract", to=23)
def extracts_then_broadcasts(op: Operation, step: Step) -> Sequence[Value] | None:
    source, type = op.operands[0].typed(ir.VectorType), op.result.type
    position = op.integers("static_position")
    gives_a_vector = len(position) < source.rank
    if gives_a_vector == isinstance(type, ir.VectorType):
        return None
    if gives_a_vector:
        step.new_attributes["static_position"] = (*position, *[0] * (source.rank - len(position)))
        return None
    element = step.value(op.name, source.element, *op.operands, hint="element", attributes=op.attributes)
    return [step.value("vector.broadcast", type, element)]


@dialect.upgrades("vector.insert", to=21)
def inserts_the_element(op: Operation, step: Step) -> None:
    if isinstance(type := (value := op.operands[0]).type, ir.VectorType) and not type.rank:
        element = step.value("vector.extract", type.element, value, hint="element", static_position=())
        step.operands[next(iter(step.operands))] = (element,)
