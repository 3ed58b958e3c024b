"""The linalg dialect."""

from mlir_lens.dialects.linalg import contractions, packing, rules, shape_rules, syntax, winograd

__all__ = ["contractions", "packing", "rules", "shape_rules", "syntax", "winograd"]
