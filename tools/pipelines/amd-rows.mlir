// RUN: mlir-opt %s --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx942 \
// RUN:   --rocdl-attach-target=chip=gfx942 --gpu-to-llvm --reconcile-unrealized-casts --gpu-module-to-binary=format=isa

!row = memref<8xf32, strided<[1], offset: ?>>
module attributes {gpu.container_module} {
  gpu.module @rows {
    gpu.func @sum(%table: memref<64x8xf32>, %sums: memref<64xf32>) kernel {
      %thread = gpu.thread_id x
      %zero = arith.constant 0.0 : f32
      %row = memref.subview %table[%thread, 0] [1, 8] [1, 1] : memref<64x8xf32> to !row
      %sum = affine.for %i = 0 to 8 iter_args(%so_far = %zero) -> f32 {
        %cell = affine.load %row[%i] : !row
        %more = arith.addf %so_far, %cell : f32
        affine.yield %more : f32
      }
      gpu.barrier
      memref.store %sum, %sums[%thread] : memref<64xf32>
      gpu.return
    }
  }
  func.func @sum_rows(%table: memref<64x8xf32>, %sums: memref<64xf32>) {
    %one = arith.constant 1 : index
    %count = arith.constant 64 : index
    gpu.launch_func @rows::@sum blocks in (%one, %one, %one) threads in (%count, %one, %one)
        args(%table : memref<64x8xf32>, %sums : memref<64xf32>)
    return
  }
}
