"""LLVM IR, PTX, AMDGCN and SPIR-V binaries."""
