"""Global variables."""

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.renames_attribute("spirv.GlobalVariable", old="built_in", new="built_in", at=22)
