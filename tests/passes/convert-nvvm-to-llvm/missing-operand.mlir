// RUN: mlir-lens opt --convert-nvvm-to-llvm --verify-diagnostics %s

llvm.func @too_few(%n: i32) {
  // expected-error @+1 {{its code names {$r1}, which it does not have}}
  nvvm.inline_ptx "use {$r1};" ro(%n : i32)
  llvm.return
}
