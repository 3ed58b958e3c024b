"""The llvm dialect, after LLVM's language reference."""

from mlir_lens.simulator.semantics.llvm import instructions, intrinsics, memory

__all__ = ["instructions", "intrinsics", "memory"]
