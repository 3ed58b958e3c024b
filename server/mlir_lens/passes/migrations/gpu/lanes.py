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


@dialect.downgrades("gpu.warp_execute_on_lane_0", to=19)
def one_lane_is_a_vector_op(op: Operation, step: Step) -> None:
    step.become("vector.warp_execute_on_lane_0")


@dialect.downgrades("gpu.yield", to=19)
def its_terminator_too(op: Operation, step: Step) -> None:
    if op.parent and op.parent.name in ("gpu.warp_execute_on_lane_0", "vector.warp_execute_on_lane_0"):
        step.become("vector.yield")
        step.operands = {"operands": op.operands}
