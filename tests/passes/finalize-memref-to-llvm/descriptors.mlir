// SAME-AS-MLIR-OPT: --finalize-memref-to-llvm
// SAME-AS-MLIR-OPT: --finalize-memref-to-llvm=index-bitwidth=32

func.func @queries(%m: memref<?x4xf32>, %u: memref<*xf32>, %i: index)
    -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %0 = memref.dim %m, %c0 : memref<?x4xf32>
  %1 = memref.dim %m, %i : memref<?x4xf32>
  %2 = memref.dim %u, %i : memref<*xf32>
  %3 = memref.rank %u : memref<*xf32>
  %4 = memref.extract_aligned_pointer_as_index %m : memref<?x4xf32> -> index
  %5 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

func.func @metadata(%m: memref<?xf32, strided<[?], offset: ?>>) -> (memref<f32>, index, index, index) {
  %0:4 = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %0#0, %0#1, %0#2, %0#3 : memref<f32>, index, index, index
}

func.func @casts(%m: memref<?x4xf32>, %u: memref<*xf32>) -> (memref<?x?xf32>, memref<*xf32>, memref<?x4xf32>) {
  %0 = memref.cast %m : memref<?x4xf32> to memref<?x?xf32>
  %1 = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  %2 = memref.cast %u : memref<*xf32> to memref<?x4xf32>
  return %0, %1, %2 : memref<?x?xf32>, memref<*xf32>, memref<?x4xf32>
}

func.func @memory_spaces(%m: memref<?x4xf32>, %u: memref<*xf32>) -> (memref<?x4xf32, 1>, memref<*xf32, 1>) {
  %0 = memref.memory_space_cast %m : memref<?x4xf32> to memref<?x4xf32, 1>
  %1 = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
  return %0, %1 : memref<?x4xf32, 1>, memref<*xf32, 1>
}

func.func @views(%s: memref<4x?xf32, strided<[?, 2], offset: ?>>, %u: memref<*xf32>, %bytes: memref<?xi8>, %i: index)
    -> (memref<?x4xf32, strided<[2, ?], offset: ?>>, memref<4xf32, strided<[1], offset: ?>>, memref<2x?x3xf32>) {
  %0 = memref.transpose %s (i, j) -> (j, i) : memref<4x?xf32, strided<[?, 2], offset: ?>> to memref<?x4xf32, strided<[2, ?], offset: ?>>
  %1 = memref.reinterpret_cast %u to offset: [%i], sizes: [4], strides: [1]
      : memref<*xf32> to memref<4xf32, strided<[1], offset: ?>>
  %2 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<2x?x3xf32>
  return %0, %1, %2
      : memref<?x4xf32, strided<[2, ?], offset: ?>>, memref<4xf32, strided<[1], offset: ?>>, memref<2x?x3xf32>
}

func.func @reshapes(%m: memref<?x4xf32>, %three: memref<3xindex>, %any: memref<?xindex>)
    -> (memref<?x2x?xf32>, memref<*xf32>) {
  %0 = memref.reshape %m(%three) : (memref<?x4xf32>, memref<3xindex>) -> memref<?x2x?xf32>
  %1 = memref.reshape %m(%any) : (memref<?x4xf32>, memref<?xindex>) -> memref<*xf32>
  return %0, %1 : memref<?x2x?xf32>, memref<*xf32>
}

func.func @static_metadata(%m: memref<?x4xf32>) -> (index, index, index, index, index) {
  %cast = memref.cast %m : memref<?x4xf32> to memref<?x?xf32>
  %0:6 = memref.extract_strided_metadata %cast : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %0#1, %0#2, %0#3, %0#4, %0#5 : index, index, index, index, index
}
