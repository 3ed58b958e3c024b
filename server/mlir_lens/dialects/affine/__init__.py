"""The affine dialect."""

from mlir_lens.dialects.affine import arithmetic, control_flow, dma, memory, parallel

__all__ = ["arithmetic", "control_flow", "dma", "memory", "parallel"]
