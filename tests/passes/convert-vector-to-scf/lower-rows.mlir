// RUN: mlir-lens opt --convert-vector-to-scf="full-unroll lower-rows" %s | FileCheck %s

// CHECK-COUNT-2: vector.load {{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.maskedstore
// CHECK-NOT: vector.transfer
func.func @rows(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x4xi1>) {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x4xf32>
  %w = arith.addf %v, %v : vector<2x4xf32>
  vector.mask %mask { vector.transfer_write %w, %m[%i, %i] : vector<2x4xf32>, memref<?x?xf32> } : vector<2x4xi1>
  return
}

// CHECK-LABEL: @print
// CHECK-NOT: vector.shape_cast
// CHECK: vector.print %{{.*}} : f32 punctuation <no_punctuation>
func.func @print(%v: vector<2x2xf32>) {
  vector.print %v : vector<2x2xf32>
  return
}
