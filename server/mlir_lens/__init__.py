"""A language server and command line for MLIR, on its own compiler core."""

__version__ = "0.1.0"
