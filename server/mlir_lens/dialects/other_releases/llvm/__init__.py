"""The llvm dialect of the releases before and after 22."""
