// The product of two matrices. The tiles of a kernel need not divide their sizes.
// mlir-lens run: --arg random:1 --arg random:2
func.func @matmul(%a: tensor<20x12xf32>, %b: tensor<12x18xf32>) -> tensor<20x18xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<20x18xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<20x18xf32>) -> tensor<20x18xf32>
  %c = linalg.matmul ins(%a, %b : tensor<20x12xf32>, tensor<12x18xf32>)
      outs(%zeros : tensor<20x18xf32>) -> tensor<20x18xf32>
  return %c : tensor<20x18xf32>
}
