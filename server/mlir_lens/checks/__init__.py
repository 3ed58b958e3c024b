"""What is reported beyond the errors of mlir-opt."""

from mlir_lens.checks import newer_ops as newer_ops  # registers its rules
from mlir_lens.checks.retired import attributes as attributes  # likewise
