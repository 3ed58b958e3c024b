"""What differs between releases in the shard dialect, which was mesh."""

from mlir_lens.passes.migrations.steps import Migrations

dialect = Migrations()
dialect.renames_attribute("shard.scatter", "shard.reduce_scatter", old="scatter_axis", new="scatter_dim", at=23)
