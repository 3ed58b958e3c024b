"""The incremental model of an open file."""

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.document import Document

__all__ = ["Chunk", "Document"]
