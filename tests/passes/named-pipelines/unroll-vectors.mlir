// RUN: mlir-lens opt --unroll-vectors %s | FileCheck %s

// CHECK-LABEL: @rows
// CHECK-COUNT-2: vector.load {{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.maskedstore
// CHECK-NOT: vector.transfer
func.func @rows(%m: memref<?x?xf32>, %i: index, %pad: f32) {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x4xf32>
  %w = arith.addf %v, %v : vector<2x4xf32>
  vector.transfer_write %w, %m[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @print
// CHECK-COUNT-2: vector.print punctuation <open>
// CHECK: vector.print %{{.*}} : f32 punctuation <no_punctuation>
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK: vector.print %{{.*}} : f32 punctuation <no_punctuation>
// CHECK-COUNT-2: vector.print punctuation <close>
// CHECK-NEXT: vector.print
// CHECK-NEXT: return
func.func @print(%v: vector<1x2xf32>) {
  vector.print %v : vector<1x2xf32>
  return
}
