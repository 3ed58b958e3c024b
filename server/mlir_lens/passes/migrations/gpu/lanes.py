"""What the lanes of a subgroup do together."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import number_of
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_ROTATION = ("offset", "width")


@dialect.upgrades("gpu.rotate", to=22)
def rotation_in_attributes(op: Operation, step: Step) -> None:
    for name in _ROTATION:
        step.new_attributes[name] = number_of(step.operands.pop(name)[0], name, step)


@dialect.downgrades("gpu.rotate", to=21)
def rotation_in_operands(op: Operation, step: Step) -> None:
    for name in _ROTATION:
        step.operands[name] = (step.value("arith.constant", ir.I32, value=step.attributes.pop(name), hint=name),)
