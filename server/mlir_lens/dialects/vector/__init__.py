"""The vector dialect."""

from mlir_lens.dialects.vector import syntax

__all__ = ["syntax"]
