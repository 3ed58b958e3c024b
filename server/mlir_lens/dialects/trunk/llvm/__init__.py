"""How the llvm dialect differs in trunk."""
