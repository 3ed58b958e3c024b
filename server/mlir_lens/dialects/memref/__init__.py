"""The memref dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref import memory_rules, syntax, view_rules

dialect = Dialect("memref", memory_rules.dialect, syntax.dialect, view_rules.dialect)
