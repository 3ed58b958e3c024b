"""MLIR 23 has made this dialect a part of x86."""

import re

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades(re.compile(r"x86vector\..*"), to=23)
def joins_x86(op: Operation, step: Step) -> None:
    step.become("x86." + op.name.removeprefix("x86vector."))
