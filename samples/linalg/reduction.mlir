// The sum of each column, and then the largest of those sums.
// mlir-lens run: --arg random:1@9x20
func.func @largest_column(%x: tensor<?x20xf32>) -> tensor<f32> {
  %zeros = arith.constant dense<0.0> : tensor<20xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<?x20xf32>) outs(%zeros : tensor<20xf32>) dimensions = [0]
  %lowest = arith.constant dense<0xFF800000> : tensor<f32>
  %largest = linalg.reduce { arith.maximumf } ins(%sums : tensor<20xf32>) outs(%lowest : tensor<f32>) dimensions = [0]
  return %largest : tensor<f32>
}
