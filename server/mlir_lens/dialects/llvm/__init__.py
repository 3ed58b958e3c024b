"""The llvm dialect."""

from mlir_lens.dialects.llvm import type_syntax, vocabulary

__all__ = ["type_syntax", "vocabulary"]
