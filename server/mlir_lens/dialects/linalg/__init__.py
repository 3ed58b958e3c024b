"""The linalg dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.linalg import contractions, packing, rules, shape_rules, syntax, winograd

_PARTS = contractions, packing, rules, shape_rules, syntax, winograd
dialect = Dialect("linalg", *(part.dialect for part in _PARTS))
