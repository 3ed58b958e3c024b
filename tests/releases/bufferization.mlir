// ACCEPTED: 19
func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m restrict : memref<4xf32>
  %1 = bufferization.to_memref %0 : memref<4xf32>
  %2 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  return
}

// -----
// ACCEPTED: 20
func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_memref %0 : tensor<4xf32> to memref<4xf32>
  return
}
