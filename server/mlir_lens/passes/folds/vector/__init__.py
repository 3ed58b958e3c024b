"""The folds of the vector dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.passes.folding import ConstantMaker
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.vector import extraction, insertion, memory, shapes

_PARTS = extraction, insertion, memory, shapes
dialect = Dialect("vector", *(part.dialect for part in _PARTS))


dialect.implements(ConstantMaker, "vector")(arith_constant)
