"""Commands that measure mlir-lens from outside, and what the tests share with them. They are not installed."""

import sys

MLIR_LENS = (sys.executable, "-m", "mlir_lens")
