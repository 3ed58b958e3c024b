// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @sizes_spread(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x2xf32> {
  %vague = tensor.cast %a : tensor<4x8xf32> to tensor<?x?xf32>
  %product = linalg.matmul ins(%vague, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %result = tensor.cast %product : tensor<?x?xf32> to tensor<?x2xf32>
  return %result : tensor<?x2xf32>
}

func.func @buffers(%m: memref<4xf32>, %none: memref<0xf32>, %x: f32) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%vague : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

func.func @fills(%init: tensor<2x3xf32>, %x: f32, %i: index) -> (tensor<8xf32>, f32) {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %padded = tensor.pad %flat low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<8xf32>
  %element = tensor.extract %flat[%i] : tensor<6xf32>
  return %padded, %element : tensor<8xf32>, f32
}

func.func @moves(%t: tensor<2x3xf32>, %a: tensor<2x4x3xf32>, %b: tensor<3x2x4xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %wide = linalg.broadcast ins(%t : tensor<2x3xf32>) outs(%a : tensor<2x4x3xf32>) dimensions = [1]
  %once = linalg.transpose ins(%wide : tensor<2x4x3xf32>) outs(%b : tensor<3x2x4xf32>) permutation = [2, 0, 1]
  %twice = linalg.transpose ins(%once : tensor<3x2x4xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [2, 0, 1]
  return %twice : tensor<4x3x2xf32>
}

func.func @packing(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %back: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %packed = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %result = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %back : tensor<2x4xf32> -> tensor<8xf32>
  return %result : tensor<8xf32>
}

func.func @round_trip(%m: memref<?xf32>, %flag: i1) -> (memref<?xf32, strided<[?], offset: ?>>, index) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %back = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  memref.dealloc %clone : memref<?xf32>
  bufferization.dealloc (%m, %m : memref<?xf32>, memref<?xf32>) if (%flag, %false)
  return %back, %size : memref<?xf32, strided<[?], offset: ?>>, index
}
