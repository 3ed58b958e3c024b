// TEXT-OF-MLIR-OPT: --gpu-eliminate-barriers

memref.global "private" @left : memref<8xf32>
memref.global "private" @right : memref<8xf32>

func.func @straight(%n: index, %data: memref<8xf32>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier
    %a = memref.load %data[%tx] : memref<8xf32>
    gpu.barrier
    %b = memref.load %data[%ty] : memref<8xf32>
    %sum = arith.addf %a, %b : f32
    gpu.barrier
    gpu.barrier
    memref.store %sum, %data[%tz] : memref<8xf32>
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @distinct(%n: index, %x: f32, %p: memref<8xf32> {llvm.noalias}, %q: memref<8xf32> {llvm.noalias}) {
  %left = memref.get_global @left : memref<8xf32>
  %right = memref.get_global @right : memref<8xf32>
  %fresh = memref.alloc() : memref<8xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %x, %left[%tx] : memref<8xf32>
    gpu.barrier
    memref.store %x, %right[%tx] : memref<8xf32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %x, %p[%tx] : memref<8xf32>
    gpu.barrier
    memref.store %x, %q[%tx] : memref<8xf32>
    memref.store %x, %fresh[%tx] : memref<8xf32>
    gpu.barrier
    %half = memref.subview %fresh[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
    %v = vector.transfer_read %half[%tx], %x : memref<4xf32, strided<[1]>>, vector<2xf32>
    gpu.barrier
    "my.use"(%v) : (vector<2xf32>) -> ()
    gpu.terminator
  }
  return
}

func.func @loops(%n: index, %x: f32, %data: memref<8xf32>, %flag: i1) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    scf.for %i = %bx to %n step %sx {
      memref.store %x, %data[%i] : memref<8xf32>
      gpu.barrier
    }
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    scf.if %flag {
      memref.store %x, %data[%tx] : memref<8xf32>
      gpu.barrier
    }
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    affine.for %i = 0 to 8 {
      gpu.barrier
      memref.store %x, %data[%i] : memref<8xf32>
    }
    gpu.terminator
  }
  return
}
