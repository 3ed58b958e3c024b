// RUN: mlir-lens opt --fold-memref-alias-ops %s | FileCheck %s

// In the source, the second row of the vector would be two rows further on.
// CHECK: %[[VIEW:.*]] = memref.subview
// CHECK: vector.load %[[VIEW]]
func.func @every_other_row(%m: memref<8x8xf32>, %i: index) -> vector<2x2xf32> {
  %view = memref.subview %m[0, 0] [4, 8] [2, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[16, 1]>>
  %v = vector.load %view[%i, %i] : memref<4x8xf32, strided<[16, 1]>>, vector<2x2xf32>
  return %v : vector<2x2xf32>
}
