"""The vector dialect."""

from mlir_lens.dialects.vector import arithmetic_rules, mask_rules, memory_rules, shape_rules, syntax

__all__ = ["arithmetic_rules", "mask_rules", "memory_rules", "shape_rules", "syntax"]
