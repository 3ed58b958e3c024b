"""The folds of the vector dialect."""

from mlir_lens.passes.folding import makes_constant
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.vector import extraction, insertion, memory, shapes

__all__ = ["extraction", "insertion", "memory", "shapes"]

makes_constant("vector")(arith_constant)
