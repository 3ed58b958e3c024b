"""The tensor dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.tensor import rules, syntax

dialect = Dialect("tensor", rules.dialect, syntax.dialect)
