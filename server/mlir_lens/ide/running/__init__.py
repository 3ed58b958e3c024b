"""Running kernels in the simulator, for `mlir-lens run` and for the editor."""
