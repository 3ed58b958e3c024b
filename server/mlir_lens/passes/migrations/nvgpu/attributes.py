"""Attributes that are stored in another way."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades("nvgpu.rcp", to=23)
def approximation_is_a_flag(op: Operation, step: Step) -> None:
    if op.enum("rounding") != "approx":
        raise step.lacks(f"'{op.enum('rounding')}' on '{op.name}'")
    step.new_attributes.update(rounding="none", approx=True, ftz="ftz" in op.attributes)


@dialect.downgrades("nvgpu.rcp", to=22)
def approximation_is_a_rounding(op: Operation, step: Step) -> None:
    if step.attributes.pop("approx", None) is not ir.TRUE:
        raise step.lacks(f"exact '{op.name}'")
    step.new_attributes.update(rounding="approx", ftz=op.attributes.get("ftz") is ir.TRUE)


@dialect.upgrades("nvgpu.warpgroup.mma", to=20)
@dialect.downgrades("nvgpu.warpgroup.mma", to=19)
def width_of_the_group(op: Operation, step: Step) -> None:
    if "waitGroup" in op.attributes:
        step.new_attributes["waitGroup"] = op.integer("waitGroup")
