"""MLIR 22 has renamed this dialect to shard, and a mesh to a grid."""

import re

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades(re.compile(r"mesh\..*"), to=22)
def becomes_shard(op: Operation, step: Step) -> None:
    step.become("shard." + op.name.removeprefix("mesh.").replace("mesh", "grid"))
    step.rename_attribute("mesh", "grid")
    step.rename_attribute("mesh_axes", "grid_axes")
