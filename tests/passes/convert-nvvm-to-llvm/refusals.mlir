// RUN: mlir-lens opt --convert-nvvm-to-llvm --verify-diagnostics %s

llvm.func @half(%h: f16) {
  // expected-error @+1 {{PTX has no register for 'f16'}}
  nvvm.inline_ptx "use {$r0};" ro(%h : f16)
  llvm.return
}
