"""The shape dialect."""

from mlir_lens.verifier.rules import OPEN_DIALECTS

OPEN_DIALECTS.add("shape")
