"""The nvvm dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import vocabulary
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect("nvvm", vocabulary.dialect)

dialect.implements(AllowsUnknownOps, "nvvm")(True)
