// RUN: mlir-lens opt --convert-cf-to-llvm %s | FileCheck %s

// The body of a loop must stay one block.
// CHECK-LABEL: @assertion_in_a_structured_loop
// CHECK: scf.for
// CHECK-NEXT: cf.assert
func.func @assertion_in_a_structured_loop(%holds: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    cf.assert %holds, "no"
  }
  return
}
