// RUN: mlir-opt %s --gpu-kernel-outlining --gpu-async-region --convert-scf-to-cf --nvvm-attach-target=chip=sm_80 \
// RUN:   --convert-gpu-to-nvvm --convert-math-to-llvm --gpu-to-llvm --reconcile-unrealized-casts \
// RUN:   --gpu-module-to-binary=format=isa

func.func @soften(%scores: memref<64xf32>, %count: index, %heat: f32) {
  %one = arith.constant 1 : index
  %size = arith.constant 64 : index
  %scale = math.sqrt %heat : f32
  %device = gpu.alloc () : memref<64xf32>
  gpu.memcpy %device, %scores : memref<64xf32>, memref<64xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) {
    %is_inside = arith.cmpi ult, %tx, %count : index
    scf.if %is_inside {
      %score = memref.load %device[%tx] : memref<64xf32>
      %scaled = arith.mulf %score, %scale : f32
      %weight = math.exp %scaled : f32
      memref.store %weight, %device[%tx] : memref<64xf32>
    }
    gpu.terminator
  }
  gpu.memcpy %scores, %device : memref<64xf32>, memref<64xf32>
  gpu.dealloc %device : memref<64xf32>
  return
}
