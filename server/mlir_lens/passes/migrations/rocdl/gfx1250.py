"""The ops of gfx1250, which MLIR 23 has reworked."""

import re

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import set_number
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.renames_attribute("rocdl.flat.prefetch", "rocdl.global.prefetch", old="scope", new="cachePolicy", at=23)

_GROUP_SIZES = {"dgroup2": 4, "dgroup3": 4, "dgroup4": 8}
_NOW_ENUMS = ("modC", "fmtA", "fmtB", "scaleAType", "scaleBType", "fmtScaleA", "fmtScaleB")


@dialect.upgrades(re.compile(r"rocdl\.tensor\.(load\.to|store\.from)\.lds(\.d2)?"), to=23)
def missing_groups_are_zero(op: Operation, step: Step) -> None:
    step.become(op.name.removesuffix(".d2"))
    for name, size in _GROUP_SIZES.items():
        if name not in step.operands:
            step.operands[name] = (step.value("llvm.mlir.zero", ir.VectorType((size,), ir.I32), hint=name),)


@dialect.upgrades(re.compile(r"rocdl\.wmma\..*"), to=23)
def modifiers_are_enums(op: Operation, step: Step) -> None:
    for name in filter(op.kind.inherent.__contains__, _NOW_ENUMS):
        set_number(step, name, op.integer(name))
