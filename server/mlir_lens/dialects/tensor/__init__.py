"""The tensor dialect."""

from mlir_lens.dialects.common import index_lists
from mlir_lens.dialects.tensor import rules, syntax

__all__ = ["index_lists", "rules", "syntax"]
