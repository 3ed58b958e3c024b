"""The memref dialect."""

from mlir_lens.dialects.memref import memory_rules, syntax, view_rules

__all__ = ["memory_rules", "syntax", "view_rules"]
