"""The rounding modes of MLIR 23."""

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.downgrades("math.fma", to=22)
def usual_rounding(op: Operation, step: Step) -> None:
    if op.enum("roundingmode") == "to_nearest_even":
        del step.attributes["roundingmode"]
