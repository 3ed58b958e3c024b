"""Our stand-in for the mlir-opt program, which the command line and lit tests share."""
