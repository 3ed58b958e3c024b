// RUN: mlir-lens opt --convert-vector-to-llvm %s | FileCheck %s

// mlir-opt fills the masked lanes with -1.4e-45, which wins over every other negative number.
// CHECK-LABEL: @masked_maximum
// CHECK: llvm.mlir.constant(dense<0xFF800000>
// CHECK: llvm.intr.vector.reduce.fmaximum
func.func @masked_maximum(%v: vector<4xf32>, %k: vector<4xi1>) -> f32 {
  %r = vector.mask %k { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}

// mlir-opt checks the bounds of the last dimension, whichever one the vector runs along.
// CHECK-LABEL: @column
// CHECK-SAME: (%[[ROW:[^:]*]]: index, %{{.*}}: index
// CHECK: %[[ROWS:.*]] = arith.constant 7 : index
// CHECK: arith.subi %[[ROWS]], %[[ROW]]
func.func @column(%row: index, %column: index, %m: memref<7x40xf32>, %pad: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%row, %column], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<7x40xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// mlir-opt unrolls the 2 x vscale rows as though there were 2.
// CHECK-LABEL: @scalable_rows
// CHECK: vector.broadcast
func.func @scalable_rows(%r: vector<4xf32>) -> vector<[2]x4xf32> {
  %t = vector.broadcast %r : vector<4xf32> to vector<[2]x4xf32>
  return %t : vector<[2]x4xf32>
}
