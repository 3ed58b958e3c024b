"""Numbers that one release takes as constant operands, and another as attributes."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.folds.constants import attribute_of
from mlir_lens.passes.migrations.steps import Step
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef


def number_of(value: Value, name: str, step: Step) -> int:
    """Of the operand that is to become that attribute."""
    if not isinstance(found := attribute_of(value), ir.IntegerAttr):
        raise Refusal(f"'{name}' of '{step.name}' must be a constant in MLIR {name_of(step.context.number)}")
    return found.value


def as_number(attribute: Attribute) -> ir.IntegerAttr:
    """An enum gives the number of its case."""
    if isinstance(attribute, ir.IntegerAttr):
        return attribute
    assert isinstance(attribute, ir.DialectAttr)
    assert isinstance(attribute.definition, AttrOrTypeDef)
    assert attribute.definition.enum
    return ir.IntegerAttr(attribute.definition.enum.number(attribute.parameters[0]) or 0, ir.I32)


def set_number(step: Step, name: str, number: int) -> None:
    """Where the other release has an enum, the case with that number."""
    kind = step.context.definition(step.name)
    if kind is None:
        raise step.lacks(f"'{step.name}'")
    if enum := kind.constraints[name].enum:
        if enum.number(keyword := enum.spelling(number)) != number:
            raise step.lacks(f"{name} = {number} on '{step.name}'")
        step.new_attributes[name] = keyword
    else:
        step.new_attributes[name] = ir.IntegerAttr(number, kind.constraints[name].built or ir.I32)


def constant(step: Step, number: ir.IntegerAttr, hint: str) -> Value:
    return step.value("llvm.mlir.constant", number.type, value=number, hint=hint)


def widen_size(step: Step, name: str) -> None:
    """Makes that operand, which is unsigned, an `i64`."""
    (size,) = step.operands[name]
    if ir.bit_width(size.type) < ir.I64.width:
        step.operands[name] = (step.value("llvm.zext", ir.I64, size, hint="size"),)


def call_intrinsic(op: Operation, step: Step, name: str, operands: Sequence[Value] | None = None) -> None:
    """By default it takes the op's operands, and then the numbers among its attributes. Its others must be hints."""
    assert isinstance(op.kind, OpDefinition)
    own = {key: step.attributes.pop(key, None) for key in op.kind.attribute_slots}
    if operands is None:
        numbers = [constant(step, each, key) for key, each in own.items() if isinstance(each, ir.IntegerAttr)]
        operands = [*op.operands, *numbers]
    step.become("llvm.call_intrinsic")
    step.operands, step.results = {"args": tuple(operands)}, {"results": op.results}
    step.new_attributes["intrin"] = name
