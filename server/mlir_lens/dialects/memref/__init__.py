"""The memref dialect."""

from mlir_lens.dialects.memref import syntax

__all__ = ["syntax"]
