"""Verifies one op at a time, as mlir-opt does and in its words. Dialects add rules with the names gathered here."""

from mlir_lens.verifier.rules import Fault, Faults, plain, verifies, verifies_attribute, verifies_last
from mlir_lens.verifier.verify import verify

__all__ = ["Fault", "Faults", "plain", "verifies", "verifies_attribute", "verifies_last", "verify"]
