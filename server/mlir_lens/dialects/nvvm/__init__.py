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
from mlir_lens.syntax.hooks import UNKNOWN_FAMILY_MESSAGES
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
UNKNOWN_FAMILY_MESSAGES["#nvvm"] = "unknown attribute `{}` in dialect `nvvm`"
UNKNOWN_FAMILY_MESSAGES["!nvvm"] = "dialect 'nvvm' provides no type parsing hook"
