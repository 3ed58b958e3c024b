// ACCEPTED: 19 20
func.func @f(%m: tensor<4xf32>) {
  %0 = tensor.extract_slice %m[3][4][1] : tensor<4xf32> to tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: tensor<4xf32>) {
  %0 = tensor.extract_slice %m[4][0][1] : tensor<4xf32> to tensor<0xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: tensor<4xf32>) {
  %0 = tensor.insert_slice %m into %m[3][4][1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<8xf32>) {
  %0 = tensor.expand_shape %m [[0,1]] output_shape [2,3] : tensor<8xf32> into tensor<2x4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<?xf32>) {
  %0 = tensor.expand_shape %m [[0,1]] output_shape [2,4] : tensor<?xf32> into tensor<?x4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<?xf32>, %i: index) {
  %0 = tensor.expand_shape %m [[0,1]] output_shape [%i,%i] : tensor<?xf32> into tensor<?x4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<2xf32>) {
  %0 = tensor.collapse_shape %m [] : tensor<2xf32> into tensor<f32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<f32>) {
  %0 = tensor.expand_shape %m [] output_shape [2] : tensor<f32> into tensor<2xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%t: tensor<4x4xf32>, %i: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3x1x4xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<2x8x2xf32>
  %1 = tensor.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x8x2xf32> -> tensor<4x8xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<1x8x2xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<1x8x2xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%t: tensor<4x8xf32>, %d: tensor<3x8x2xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<3x8x2xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x?xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<2x8x?xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>, %i: index) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %d : tensor<4x8xf32> -> tensor<2x8x2xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8x2xf32>) {
  %i = arith.constant 2 : index
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [%i] into %d : tensor<4x8xf32> -> tensor<2x8x2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4x8xf32>, %d: tensor<2x8xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x8xf32> -> tensor<2x8xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%t: tensor<4xindex>) {
  %0 = tensor.bitcast %t : tensor<4xindex> to tensor<4xi64>
  return
}
