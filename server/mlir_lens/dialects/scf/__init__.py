"""The scf dialect."""

from mlir_lens.dialects.scf import branches, forall, loops, parallel

__all__ = ["branches", "forall", "loops", "parallel"]
