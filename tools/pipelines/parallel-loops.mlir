// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(gpu-map-parallel-loops,convert-parallel-loops-to-gpu), \
// RUN:   gpu-kernel-outlining,lower-affine,gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv}), \
// RUN:   nvvm-attach-target{chip=sm_70},gpu-to-llvm{use-bare-pointers-for-kernels},reconcile-unrealized-casts, \
// RUN:   gpu-module-to-binary{format=isa})'

func.func @add(%left: memref<128xf32>, %right: memref<128xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %size = arith.constant 128 : index
  scf.parallel (%i) = (%zero) to (%size) step (%one) {
    %a = memref.load %left[%i] : memref<128xf32>
    %b = memref.load %right[%i] : memref<128xf32>
    %sum = arith.addf %a, %b : f32
    memref.store %sum, %left[%i] : memref<128xf32>
  }
  return
}
