// RUN: mlir-lens opt --convert-math-to-llvm %s | FileCheck %s

// CHECK-LABEL: @rows
// CHECK-COUNT-2: llvm.intr.is.fpclass
// CHECK-COUNT-2: llvm.intr.ctlz
func.func @rows(%x: vector<2x4xf32>, %n: vector<2x4xi32>) -> (vector<2x4xi1>, vector<2x4xi32>) {
  %0 = math.isnan %x : vector<2x4xf32>
  %1 = math.ctlz %n : vector<2x4xi32>
  return %0, %1 : vector<2x4xi1>, vector<2x4xi32>
}
