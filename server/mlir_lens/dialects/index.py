"""The index dialect."""

from mlir_lens.dialects.common.casts import Castable, has_one_index_side
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("index")

dialect.names_results("index.constant")(lambda op: [f"idx{op.integer('value')}"])
dialect.names_results("index.bool.constant")(lambda op: ["true" if op.integer("value") else "false"])
dialect.implements(Castable, "index.casts", "index.castu")(has_one_index_side)
