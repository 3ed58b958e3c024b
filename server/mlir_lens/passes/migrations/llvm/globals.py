"""Globals and types."""

from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.instances import carried
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.syntax.context import Context

dialect = Migrations()


@dialect.remakes("!llvm.token", since=23)
def token_is_builtin(parameters: dict[str, Any], context: Context) -> ir.Type:
    return ir.TOKEN


@dialect.upgrades("llvm.mlir.global", to=20)
def several_expressions(op: Operation, step: Step) -> None:
    if "dbg_expr" in step.attributes:
        step.new_attributes["dbg_exprs"] = [carried(step.attributes.pop("dbg_expr"), step.context)]
