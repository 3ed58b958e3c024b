"""A language server and command line for MLIR, on its own compiler core."""
