"""MLIR 21 has moved packing to linalg."""

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades("tensor.pack", "tensor.unpack", to=21)
def moves_to_linalg(op: Operation, step: Step) -> None:
    step.become(op.name.replace("tensor", "linalg"))
