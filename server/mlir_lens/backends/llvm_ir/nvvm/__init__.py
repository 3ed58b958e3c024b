"""The nvvm dialect. Importing a module here adds its rules."""

from mlir_lens.backends.llvm_ir.nvvm import conversions, copies, matrices, mbarriers, tensor_cores, threads

__all__ = ["conversions", "copies", "matrices", "mbarriers", "tensor_cores", "threads"]
