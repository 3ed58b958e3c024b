// Four filters of 3x3 pixels slide over an image with two channels, and add to %bias.
// mlir-lens run: --arg random:1 --arg random:2 --arg random:3
func.func @convolve(%image: tensor<1x8x7x2xf32>, %filters: tensor<3x3x2x4xf32>, %bias: tensor<1x6x5x4xf32>)
    -> tensor<1x6x5x4xf32> {
  %features = linalg.conv_2d_nhwc_hwcf ins(%image, %filters : tensor<1x8x7x2xf32>, tensor<3x3x2x4xf32>)
      outs(%bias : tensor<1x6x5x4xf32>) -> tensor<1x6x5x4xf32>
  return %features : tensor<1x6x5x4xf32>
}
