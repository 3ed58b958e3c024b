// TEXT-OF-MLIR-OPT: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims
// TEXT-OF-MLIR-OPT: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims=use-rank-reducing-slices --cse

func.func @one_row(%a: tensor<1x?xf32>, %b: tensor<?x?xf32>, %c: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<1x?xf32>, tensor<?x?xf32>) outs(%c : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %product : tensor<1x?xf32>
}

func.func @no_reduction_is_left(%a: tensor<4x1xf32>, %b: tensor<1x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x1xf32>, tensor<1x5xf32>) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %product : tensor<4x5xf32>
}

func.func @buffers(%image: memref<1x8x2xf32>, %filter: memref<1x2x4xf32>, %out: memref<1x8x4xf32>) {
  linalg.conv_1d_nwc_wcf ins(%image, %filter : memref<1x8x2xf32>, memref<1x2x4xf32>) outs(%out : memref<1x8x4xf32>)
  return
}

func.func @slices_and_padding(%x: tensor<4x6xf32>, %y: tensor<4x8xf32>, %zero: f32) -> tensor<4x8xf32> {
  %row = tensor.extract_slice %x[2, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<1x6xf32>
  %padded = tensor.pad %row low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x6xf32> to tensor<1x8xf32>
  %whole = tensor.insert_slice %padded into %y[1, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
  return %whole : tensor<4x8xf32>
}
