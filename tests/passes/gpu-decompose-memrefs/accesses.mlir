// TEXT-OF-MLIR-OPT: --gpu-decompose-memrefs

func.func @accesses(%n: index, %in: memref<?x?xf32, strided<[?, ?], offset: ?>>, %out: memref<4x8xf32, 1>, %one: memref<f32>) {
  %c2 = arith.constant 2 : index
  %on_host = memref.load %out[%n, %n] : memref<4x8xf32, 1>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %x = memref.load %in[%bx, %tx] : memref<?x?xf32, strided<[?, ?], offset: ?>>
    memref.store %x, %out[%ty, %tz] : memref<4x8xf32, 1>
    memref.store %on_host, %out[%c2, %c2] : memref<4x8xf32, 1>
    memref.store %x, %one[] : memref<f32>
    %row = memref.subview %in[%by, 2] [1, %n] [1, 3]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    "my.use"(%row) : (memref<?xf32, strided<[?], offset: ?>>) -> ()
    memref.store %x, %row[%tx] : memref<?xf32, strided<[?], offset: ?>>
    gpu.terminator
  }
  return
}
