"""The llvm dialect, after LLVM's language reference."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.simulator.semantics.llvm import instructions, intrinsics, memory

dialect = Dialect("llvm", instructions.dialect, intrinsics.dialect, memory.dialect)
