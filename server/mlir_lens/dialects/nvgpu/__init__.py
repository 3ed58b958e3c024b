"""The nvgpu dialect."""

from mlir_lens.dialects.nvgpu import copies, mma, rcp, types, warpgroups

__all__ = ["copies", "mma", "rcp", "types", "warpgroups"]
