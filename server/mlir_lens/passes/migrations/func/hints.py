"""Advice to the inliner."""

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.renames_attribute("func.func", "func.call", old="no_inline", new="no_inline", at=20)
