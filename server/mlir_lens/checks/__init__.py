"""What is reported beyond the errors of mlir-opt."""
