"""The llvm dialect of the releases before and after 22."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect("llvm")

dialect.implements(AllowsUnknownOps, "llvm")(True)
