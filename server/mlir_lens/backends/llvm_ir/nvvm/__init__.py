"""The nvvm dialect."""

from mlir_lens.backends.llvm_ir.nvvm import conversions, copies, matrices, mbarriers, tensor_cores, threads
from mlir_lens.dialects.dialect import Dialect

_PARTS = conversions, copies, matrices, mbarriers, tensor_cores, threads
dialect = Dialect("nvvm", *(part.dialect for part in _PARTS))
