// RUN: mlir-lens opt --test-gpu-rewrite %s | FileCheck %s

// A third barrier keeps the next round from overwriting the total.
// CHECK-COUNT-2: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK-NEXT: gpu.barrier
gpu.module @m {
  gpu.func @repeat(%x: f32, %again: i1) kernel {
    cf.br ^round(%x : f32)
  ^round(%own: f32):
    %sum = gpu.all_reduce add %own uniform {} : (f32) -> f32
    "use.all"(%sum) : (f32) -> ()
    cf.cond_br %again, ^round(%sum : f32), ^done
  ^done:
    gpu.return
  }
}
