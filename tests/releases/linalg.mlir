// ACCEPTED: 21
func.func @f(%t: tensor<4x8xf32>, %d: tensor<3x8x2xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<3x8x2xf32>
  return
}

// -----
// ACCEPTED: 21
func.func @f(%t: tensor<4x8xf32>, %d: tensor<3x8x2xf32>) {
  %0 = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<3x8x2xf32> -> tensor<4x8xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x?xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<2x8x?xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>, %i: index) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %d : tensor<4x8xf32> -> tensor<2x8x2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>) {
  %i = arith.constant 2 : index
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %d : tensor<4x8xf32> -> tensor<2x8x2xf32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x?xf32>) {
  %i = arith.constant 2 : index
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %d : tensor<4x8xf32> -> tensor<2x8x?xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%t: memref<4x8xf32>, %d: memref<8x2x2xf32>, %f: f32) {
  linalg.pack %t padding_value(%f : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %d {a} : memref<4x8xf32> -> memref<8x2x2xf32>
  linalg.unpack %d outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %t : memref<8x2x2xf32> -> memref<4x8xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: memref<4x8xf32>, %d: tensor<2x8x2xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : memref<4x8xf32> -> tensor<2x8x2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: tensor<4xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<log1p> ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%m: tensor<1x4x1xf32>, %w: tensor<1xf32>) {
  %0 = linalg.pooling_nwc_max_unsigned ins(%m, %w : tensor<1x4x1xf32>, tensor<1xf32>) outs(%m : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%m: tensor<4xf32>, %f: f64) {
  %0 = linalg.fill ins(%f : f64) outs(%m : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%m: tensor<4xf32>) {
  %0 = linalg.map ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>) (%a: f32) { linalg.yield %a : f32 }
  %1 = linalg.map { math.exp } ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>)
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%m: tensor<4xf32>) {
  %0 = linalg.map ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>) (%a: f32, %b: f32) { linalg.yield %a : f32 }
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: tensor<4xf32>) {
  %0 = linalg.elemwise_unary ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%m, %m : tensor<4xf32>, tensor<4xf32>) outs(%m : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: tensor<4xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<sin> ins(%m : tensor<4xf32>) outs(%m : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%m: tensor<4x4xf32>) {
  %0 = linalg.matmul_transpose_a ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: tensor<4x4xf32>) {
  %1 = linalg.matmul indexing_maps = [affine_map<(i,j,k)->(k,i)>, affine_map<(i,j,k)->(k,j)>, affine_map<(i,j,k)->(i,j)>] ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%filter: tensor<2x3x3x5xf32>, %out: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform m(4) r(3) ins(%filter : tensor<2x3x3x5xf32>) outs(%out : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%t: tensor<5x8xf32>, %d: tensor<1x8x?xf32>, %pad: f32) {
  %zero = arith.constant 0 : index
  %0 = linalg.pack %t padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [%zero] into %d : tensor<5x8xf32> -> tensor<1x8x?xf32>
  return
}
