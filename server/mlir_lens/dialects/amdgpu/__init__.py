"""The amdgpu dialect."""

from mlir_lens.dialects.amdgpu import buffers, lanes, matrix_ops, packing, transfers
from mlir_lens.syntax.hooks import UNKNOWN_FAMILY_MESSAGES

__all__ = ["buffers", "lanes", "matrix_ops", "packing", "transfers"]

UNKNOWN_FAMILY_MESSAGES["!amdgpu"] = "unknown  type `{}` in dialect `amdgpu`"
UNKNOWN_FAMILY_MESSAGES["#amdgpu"] = "unknown attribute `{}` in dialect `amdgpu`"
