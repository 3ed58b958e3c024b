// ACCEPTED: 23
spirv.ARM.Graph @broadcast(%a: !spirv.arm.tensor<1x3xf32>, %b: !spirv.arm.tensor<2x1xf32>) -> !spirv.arm.tensor<2x3xf32> {
  %0 = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<1x3xf32>, !spirv.arm.tensor<2x1xf32> -> !spirv.arm.tensor<2x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @no_broadcast(%a: !spirv.arm.tensor<2x3xf32>, %b: !spirv.arm.tensor<3x3xf32>) -> !spirv.arm.tensor<3x3xf32> {
  %0 = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<2x3xf32>, !spirv.arm.tensor<3x3xf32> -> !spirv.arm.tensor<3x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3x3xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @dynamic(%a: !spirv.arm.tensor<?x?xf32>, %b: !spirv.arm.tensor<3x3xf32>) -> !spirv.arm.tensor<2x3xf32> {
  %0 = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<3x3xf32> -> !spirv.arm.tensor<2x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @select(%a: !spirv.arm.tensor<1xi1>, %b: !spirv.arm.tensor<2xf32>, %c: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<3xf32> {
  %0 = spirv.Tosa.Select %a, %b, %c : !spirv.arm.tensor<1xi1>, !spirv.arm.tensor<2xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @concat(%a: !spirv.arm.tensor<2x3xf32>, %b: !spirv.arm.tensor<1x3xf32>) -> !spirv.arm.tensor<3x3xf32> {
  %0 = spirv.Tosa.Concat axis = 0, %a, %b : !spirv.arm.tensor<2x3xf32>, !spirv.arm.tensor<1x3xf32> -> !spirv.arm.tensor<3x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3x3xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @concat_too_long(%a: !spirv.arm.tensor<2x3xf32>, %b: !spirv.arm.tensor<1x3xf32>) -> !spirv.arm.tensor<4x3xf32> {
  %0 = spirv.Tosa.Concat axis = 0, %a, %b : !spirv.arm.tensor<2x3xf32>, !spirv.arm.tensor<1x3xf32> -> !spirv.arm.tensor<4x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<4x3xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @clamp(%a: !spirv.arm.tensor<2xf32>) -> !spirv.arm.tensor<2xf32> {
  %0 = spirv.Tosa.Clamp min_val = 2.0 : f32, max_val = 1.0 : f32, nan_mode = <Propagate>, %a : !spirv.arm.tensor<2xf32> -> !spirv.arm.tensor<2xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @transpose(%a: !spirv.arm.tensor<2x3xf32>) -> !spirv.arm.tensor<3x2xf32> {
  %0 = spirv.Tosa.Transpose perms = [1, 0], %a : !spirv.arm.tensor<2x3xf32> -> !spirv.arm.tensor<3x2xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3x2xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @pool(%a: !spirv.arm.tensor<1x5x5x1xf32>) -> !spirv.arm.tensor<1x2x3x1xf32> {
  %0 = spirv.Tosa.MaxPool2D kernel = [3, 3], stride = [2, 2], pad = [0, 0, 1, 1], nan_mode = <Propagate>, %a : !spirv.arm.tensor<1x5x5x1xf32> -> !spirv.arm.tensor<1x2x3x1xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x2x3x1xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @pool_with_a_rest(%a: !spirv.arm.tensor<1x5x5x1xf32>) -> !spirv.arm.tensor<1x2x2x1xf32> {
  %0 = spirv.Tosa.MaxPool2D kernel = [2, 3], stride = [2, 2], pad = [0, 0, 0, 0], nan_mode = <Propagate>, %a : !spirv.arm.tensor<1x5x5x1xf32> -> !spirv.arm.tensor<1x2x2x1xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x2x2x1xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @pad_too_wide(%a: !spirv.arm.tensor<1x5x5x1xf32>) -> !spirv.arm.tensor<1x4x3x1xf32> {
  %0 = spirv.Tosa.MaxPool2D kernel = [1, 1], stride = [2, 2], pad = [1, 1, 0, 0], nan_mode = <Propagate>, %a : !spirv.arm.tensor<1x5x5x1xf32> -> !spirv.arm.tensor<1x4x3x1xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x3x1xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @negative_pad(%a: !spirv.arm.tensor<1x5x5x1xf32>) -> !spirv.arm.tensor<1x1x2x1xf32> {
  %0 = spirv.Tosa.MaxPool2D kernel = [3, 3], stride = [2, 2], pad = [-2, 0, 0, 0], nan_mode = <Propagate>, %a : !spirv.arm.tensor<1x5x5x1xf32> -> !spirv.arm.tensor<1x1x2x1xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x1x2x1xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @convolution(%a: !spirv.arm.tensor<1x5x5x2xf32>, %b: !spirv.arm.tensor<4x2x3x2xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>, %e: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x3x2x4xf32> {
  %0 = spirv.Tosa.Conv2D pad = [0, 0, 0, 0], stride = [1, 2], dilation = [2, 1], acc_type = <FP32>, local_bound = false, %a, %b, %c, %d, %e : !spirv.arm.tensor<1x5x5x2xf32>, !spirv.arm.tensor<4x2x3x2xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x3x2x4xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x3x2x4xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @convolution_too_small(%a: !spirv.arm.tensor<1x5x5x2xf32>, %b: !spirv.arm.tensor<4x2x3x2xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>, %e: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x2x2x4xf32> {
  %0 = spirv.Tosa.Conv2D pad = [0, 0, 0, 0], stride = [1, 2], dilation = [2, 1], acc_type = <FP32>, local_bound = false, %a, %b, %c, %d, %e : !spirv.arm.tensor<1x5x5x2xf32>, !spirv.arm.tensor<4x2x3x2xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x2x2x4xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x2x2x4xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @depthwise(%a: !spirv.arm.tensor<1x5x5x2xf32>, %b: !spirv.arm.tensor<2x3x2x2xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>, %e: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x3x2x4xf32> {
  %0 = spirv.Tosa.DepthwiseConv2D pad = [0, 0, 0, 0], stride = [1, 2], dilation = [2, 1], acc_type = <FP32>, local_bound = false, %a, %b, %c, %d, %e : !spirv.arm.tensor<1x5x5x2xf32>, !spirv.arm.tensor<2x3x2x2xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x3x2x4xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x3x2x4xf32>
}

// -----
// ACCEPTED: 23
spirv.ARM.Graph @transposed(%a: !spirv.arm.tensor<1x5x5x2xf32>, %b: !spirv.arm.tensor<4x2x3x2xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>, %e: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x9x7x4xf32> {
  %0 = spirv.Tosa.TransposeConv2D out_pad = [0, -1, 0, 0], stride = [2, 1], acc_type = <FP32>, local_bound = false, %a, %b, %c, %d, %e : !spirv.arm.tensor<1x5x5x2xf32>, !spirv.arm.tensor<4x2x3x2xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x9x7x4xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x9x7x4xf32>
}

// -----
// ACCEPTED:
spirv.ARM.Graph @transposed_pad(%a: !spirv.arm.tensor<1x5x5x2xf32>, %b: !spirv.arm.tensor<4x2x3x2xf32>, %c: !spirv.arm.tensor<1xf32>, %d: !spirv.arm.tensor<1xf32>, %e: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<1x8x7x4xf32> {
  %0 = spirv.Tosa.TransposeConv2D out_pad = [0, -2, 0, 0], stride = [2, 1], acc_type = <FP32>, local_bound = false, %a, %b, %c, %d, %e : !spirv.arm.tensor<1x5x5x2xf32>, !spirv.arm.tensor<4x2x3x2xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32>, !spirv.arm.tensor<1xf32> -> !spirv.arm.tensor<1x8x7x4xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x8x7x4xf32>
}
