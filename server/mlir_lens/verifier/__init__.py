"""Verifies one op at a time, as mlir-opt does and in its words."""

from mlir_lens.verifier.rules import Fault, Faults, plain
from mlir_lens.verifier.verify import verify

__all__ = ["Fault", "Faults", "plain", "verify"]
