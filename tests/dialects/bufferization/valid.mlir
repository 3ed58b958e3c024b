func.func @tensors(%size: index, %source: tensor<?xf32>) {
  %empty = bufferization.alloc_tensor(%size) size_hint=%size {memory_space = 1 : i64} : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%source) : tensor<?xf32>
  return
}

func.func @ownership(%buffer: memref<2xf32>, %owned: i1) {
  bufferization.dealloc (%buffer : memref<2xf32>) if (%owned)
  %kept:2 = bufferization.dealloc (%buffer : memref<2xf32>) if (%owned) retain (%buffer, %buffer : memref<2xf32>, memref<2xf32>)
  return
}

func.func @attributes(%t: tensor<4xf32> {bufferization.access = "read", bufferization.buffer_layout = strided<[2]>, bufferization.writable = false}) {
  %buffer = memref.alloc() {bufferization.manual_deallocation} : memref<4xf32>
  bufferization.materialize_in_destination %t in restrict writable %buffer : (tensor<4xf32>, memref<4xf32>) -> ()
  memref.dealloc %buffer {bufferization.manual_deallocation} : memref<4xf32>
  return
}
