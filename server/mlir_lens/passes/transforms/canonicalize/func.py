"""The func dialect: calls whose target is known."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("func")


@dialect.implements(patterns, "func.call_indirect")
def call_of_a_constant(op: Operation, build: Rewriter) -> Operation:
    callee = maker(op.operands[0], "func.constant").attributes["value"]
    return build.op("func.call", op.operands[1:], op.result_types, callee=callee)
