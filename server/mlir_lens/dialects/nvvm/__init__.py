"""The nvvm dialect."""

from mlir_lens.dialects.nvvm import (
    barriers,
    conversions,
    copies,
    fragments,
    kernels,
    mma,
    mma_syntax,
    targets,
    tensor_memory,
    threads,
    warps,
    wgmma,
)
from mlir_lens.verifier.rules import OPEN_DIALECTS

__all__ = [
    "barriers",
    "conversions",
    "copies",
    "fragments",
    "kernels",
    "mma",
    "mma_syntax",
    "targets",
    "tensor_memory",
    "threads",
    "warps",
    "wgmma",
]

OPEN_DIALECTS.add("nvvm")
