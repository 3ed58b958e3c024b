"""What differs between releases in the llvm dialect."""
