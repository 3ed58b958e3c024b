"""The scf dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.scf import branches, forall, loops, parallel

_PARTS = branches, forall, loops, parallel
dialect = Dialect("scf", *(part.dialect for part in _PARTS))
