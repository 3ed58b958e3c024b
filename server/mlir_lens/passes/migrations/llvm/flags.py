"""Flags that promise something of an instruction's operands."""

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades("llvm.getelementptr", to=21)
def inbounds_is_a_flag(op: Operation, step: Step) -> None:
    if step.attributes.pop("inbounds", None):
        step.new_attributes["noWrapFlags"] = "inbounds"


@dialect.downgrades("llvm.getelementptr", to=20)
def only_inbounds(op: Operation, step: Step) -> None:
    """The other flags only make more results poison, so the op is right without them."""
    step.new_attributes["inbounds"] = "inbounds" in (op.enum("noWrapFlags") or "")
    step.attributes.pop("noWrapFlags", None)
