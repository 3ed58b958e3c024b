"""The nvvm dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import vocabulary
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
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect(
    "nvvm",
    vocabulary.dialect,
    barriers.dialect,
    conversions.dialect,
    copies.dialect,
    fragments.dialect,
    kernels.dialect,
    mma.dialect,
    mma_syntax.dialect,
    targets.dialect,
    tensor_memory.dialect,
    threads.dialect,
    warps.dialect,
    wgmma.dialect,
)


dialect.implements(AllowsUnknownOps, "nvvm")(True)
