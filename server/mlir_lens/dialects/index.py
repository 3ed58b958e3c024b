"""The index dialect."""

from mlir_lens.dialects.common.casts import can_cast, has_one_index_side
from mlir_lens.syntax.hooks import names_results

names_results("index.constant")(lambda op: [f"idx{op.integer('value')}"])
names_results("index.bool.constant")(lambda op: ["true" if op.integer("value") else "false"])
can_cast("index.casts", "index.castu")(has_one_index_side)
