"""Advice to the optimizer."""

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.hints("cf.cond_br", attributes="branch_weights")
