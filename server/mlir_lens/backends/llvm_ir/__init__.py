"""Exports the llvm, nvvm and rocdl dialects as the text of LLVM IR, for LLVM 22."""

from mlir_lens.backends.llvm_ir.module import Platform, SourceFile, export

__all__ = ["Platform", "SourceFile", "export"]
