"""The conversions that a lowering to a GPU target takes along, as mlir-opt's ConvertToLLVM interface gives them.

Those of the vector dialect are not among them. Put a target's own patterns first: they win.
"""

from mlir_lens.passes.conversions import (
    arith_to_llvm,
    cf_to_llvm,
    complex_to_llvm,
    func_to_llvm,
    index_to_llvm,
    math_to_llvm,
    memref_to_llvm,
    ub_to_llvm,
)
from mlir_lens.passes.patterns import OpenPatterns

patterns = OpenPatterns(
    arith_to_llvm.patterns,
    cf_to_llvm.patterns,
    complex_to_llvm.patterns,
    func_to_llvm.patterns,
    index_to_llvm.patterns,
    math_to_llvm.patterns,
    memref_to_llvm.patterns,
    ub_to_llvm.patterns,
)
