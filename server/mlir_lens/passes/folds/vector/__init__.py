"""The folds of the vector dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.passes.folding import ConstantMaker
from mlir_lens.passes.folds.arith import arith_constant

dialect = Dialect("vector")


dialect.implements(ConstantMaker, "vector")(arith_constant)
