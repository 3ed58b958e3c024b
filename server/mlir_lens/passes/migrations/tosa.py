"""What differs between releases in the tosa dialect, as far as it turns up beside GPU code."""

import re

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.renames("tosa.int_div", "tosa.intdiv", at=21)
dialect.renames("tosa.reduce_prod", "tosa.reduce_product", at=21)
dialect.renames_attribute("tosa.const", "tosa.const_shape", old="value", new="values", at=21)


@dialect.upgrades(re.compile(r"tosa\..*"), to=22)
def modes_are_enums(op: Operation, step: Step) -> None:
    for name in ("mode", "nan_mode", "rounding_mode"):
        if name in op.kind.inherent and (mode := op.optional_attr(name, ir.StringAttr)):
            step.new_attributes[name] = mode.value
