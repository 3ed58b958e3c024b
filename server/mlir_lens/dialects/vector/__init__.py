"""The vector dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector import arithmetic_rules, mask_rules, memory_rules, shape_rules, syntax

_PARTS = arithmetic_rules, mask_rules, memory_rules, shape_rules, syntax
dialect = Dialect("vector", *(part.dialect for part in _PARTS))
