// SAME-AS-MLIR-OPT: --fold-memref-alias-ops

func.func @subviews(%m: memref<8x8xf32>, %i: index, %pad: f32) -> (f32, vector<2xf32>) {
  %tile = memref.subview %m[%i, 2] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>
  %column = memref.subview %tile[0, %i] [4, 1] [1, 1] : memref<4x4xf32, strided<[8, 1], offset: ?>> to memref<4xf32, strided<[8], offset: ?>>
  %x = memref.load %column[%i] : memref<4xf32, strided<[8], offset: ?>>
  %v = vector.transfer_read %column[%i], %pad {in_bounds = [true]} : memref<4xf32, strided<[8], offset: ?>>, vector<2xf32>
  return %x, %v : f32, vector<2xf32>
}

func.func @reshapes(%m: memref<?x8xf32>, %n: memref<12xf32>, %i: index) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x8xf32> into memref<?xf32>
  %rows = memref.expand_shape %n [[0, 1]] output_shape [3, 4] : memref<12xf32> into memref<3x4xf32>
  %x = memref.load %flat[%i] : memref<?xf32>
  memref.store %x, %rows[%i, %i] : memref<3x4xf32>
  return
}
