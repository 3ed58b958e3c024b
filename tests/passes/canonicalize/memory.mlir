// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @allocations(%n: index, %x: f32) -> memref<?x?xf32> {
  %c4 = arith.constant 4 : index
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %m = memref.alloc(%c4, %n) {alignment = 64} : memref<?x?xf32>
  memref.copy %m, %m : memref<?x?xf32> to memref<?x?xf32>
  return %m : memref<?x?xf32>
}

func.func @views(%m: memref<8x16xf32>, %i: index) {
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<8x16xf32> to memref<?x?xf32>
  %row = memref.subview %vague[%c2, %i] [1, %c2] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %all = memref.subview %vague[0, 0] [8, 16] [1, 1] : memref<?x?xf32> to memref<8x16xf32, strided<[?, 1]>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<8x16xf32> -> memref<f32>, index, index, index, index, index
  "use.all"(%row, %all, %strides#0) : (memref<?xf32, strided<[1], offset: ?>>, memref<8x16xf32, strided<[?, 1]>>, index) -> ()
  return
}

func.func @reinterpretation(%m: memref<?xf32>, %n: index) -> memref<?x?xf32, strided<[?, 1], offset: ?>> {
  %c4 = arith.constant 4 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %view = memref.reinterpret_cast %base to offset: [%c4], sizes: [%n, %c4], strides: [%c4, 1] : memref<f32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
  return %view : memref<?x?xf32, strided<[?, 1], offset: ?>>
}

func.func @descriptor(%d: !llvm.struct<(i64, array<2 x i64>)>, %x: i64) -> !llvm.array<2 x i64> {
  %sized = llvm.insertvalue %x, %d[1, 0] : !llvm.struct<(i64, array<2 x i64>)>
  %placed = llvm.insertvalue %x, %sized[0] : !llvm.struct<(i64, array<2 x i64>)>
  %sizes = llvm.extractvalue %placed[1] : !llvm.struct<(i64, array<2 x i64>)>
  return %sizes : !llvm.array<2 x i64>
}

func.func @linalg_writes_only_to_buffers(%m: memref<4xf32>, %t: tensor<4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %unused = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @launch(%n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %n, %sz = %c1) {
    gpu.barrier
    gpu.barrier
    "use.all"(%bx, %by, %tx, %ty) : (index, index, index, index) -> ()
    gpu.terminator
  }
  return
}

func.func @streams(%host: memref<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %fresh = gpu.wait async
  gpu.wait [%fresh]
  %start = gpu.wait async
  %device, %allocated = gpu.alloc async [%start] (%n) : memref<?xf32>
  %size = memref.dim %device, %c0 : memref<?xf32>
  %relayed = gpu.wait async [%allocated]
  %copied = gpu.memcpy async [%relayed] %device, %host : memref<?xf32>, memref<?xf32>
  %freed = gpu.dealloc async [%copied] %device : memref<?xf32>
  gpu.wait [%freed]
  return %size : index
}

func.func @views_of_casts(%m: memref<2x6xf32>, %bytes: memref<64xi8>, %n: index, %shape: memref<2xi32>) {
  %c3 = arith.constant 3 : index
  %vague = memref.cast %m : memref<2x6xf32> to memref<?x?xf32>
  %flat = memref.collapse_shape %vague [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %open = memref.cast %m : memref<2x6xf32> to memref<2x?xf32>
  %split = memref.expand_shape %open [[0], [1, 2]] output_shape [2, %c3, 2] : memref<2x?xf32> into memref<2x?x2xf32>
  %view = memref.view %bytes[%n][%c3, %n] : memref<64xi8> to memref<?x?xf32>
  %reshaped = memref.reshape %m(%shape) : (memref<2x6xf32>, memref<2xi32>) -> memref<?x?xf32>
  %size = memref.dim %reshaped, %n : memref<?x?xf32>
  %base, %offset, %sizes, %strides = memref.extract_strided_metadata %flat : memref<?xf32> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes], strides: [%strides] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  "use.all"(%split, %view, %size, %same) : (memref<2x?x2xf32>, memref<?x?xf32>, index, memref<?xf32, strided<[?], offset: ?>>) -> ()
  return
}

func.func @stack_scopes(%m: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  memref.alloca_scope {
    %early = memref.alloca() : memref<f32>
    "use.all"(%early) : (memref<f32>) -> ()
  }
  "some.region"() ({
    memref.alloca_scope {
      %late = memref.alloca() : memref<f32>
      "use.all"(%late) : (memref<f32>) -> ()
    }
    "some.end"() : () -> ()
  }) : () -> ()
  return
}
