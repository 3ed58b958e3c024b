"""The llvm dialect, after LLVM's language reference."""
