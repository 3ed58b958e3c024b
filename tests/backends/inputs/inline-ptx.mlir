!floats = !llvm.struct<(f32, f32, f32, f32)>
!integers = !llvm.struct<(i32, i32, i32, i32)>
gpu.module @hopper [#nvvm.target<chip = "sm_90a", features = "+ptx80">] {
  llvm.func @pipeline(%map: !llvm.ptr, %out: !llvm.ptr, %shared: !llvm.ptr<3>, %remote: !llvm.ptr<7>, %i: i32, %h: i16,
                      %l: i64, %f: f32, %is_leader: i1) attributes {nvvm.kernel} {
    %threads = llvm.mlir.constant(128 : i32) : i32
    nvvm.barrier.arrive number_of_threads = %threads
    nvvm.mbarrier.init %shared, %i, predicate = %is_leader : !llvm.ptr<3>, i32, i1
    nvvm.mbarrier.arrive.expect_tx %shared, %i, predicate = %is_leader : !llvm.ptr<3>, i32, i1
    nvvm.prefetch tensormap, %map, predicate = %is_leader : !llvm.ptr, i1
    nvvm.cp.async.bulk.tensor.shared.cluster.global %remote, %map, %shared, box[%i, %i, %i] im2col[%h]
        multicast_mask = %h l2_cache_hint = %l predicate = %is_leader {mode = #nvvm.tma_load_mode<im2col>}
        : !llvm.ptr<7>, !llvm.ptr
    nvvm.mbarrier.try_wait.parity %shared, %i, %i : !llvm.ptr<3>, i32, i32
    nvvm.mbarrier.try_wait.parity %map, %i, %i : !llvm.ptr, i32, i32
    %zeros = llvm.mlir.zero : !floats
    %product = nvvm.wgmma.mma_async %l, %l, %zeros, #nvvm.shape<m = 64, n = 8, k = 16>,
        D [<f32>, #nvvm.wgmma_scale_out<one>], A [<f16>, #nvvm.wgmma_scale_in<neg>, <col>],
        B [<f16>, #nvvm.wgmma_scale_in<one>, <col>] : !floats -> !floats
    llvm.store %product, %out : !floats, !llvm.ptr
    %none = llvm.mlir.zero : !integers
    %counts = nvvm.wgmma.mma_async %l, %l, %none, #nvvm.shape<m = 64, n = 8, k = 32>,
        D [<s32>, #nvvm.wgmma_scale_out<zero>, <satfinite>], A [<s8>, #nvvm.wgmma_scale_in<one>, <row>],
        B [<s8>, #nvvm.wgmma_scale_in<one>, <col>] : !integers -> !integers
    llvm.store %counts, %map : !integers, !llvm.ptr
    %power = nvvm.inline_ptx "ex2.approx.f32 {$w0}, {$r0};" ro(%f : f32), predicate = %is_leader -> f32
    llvm.store %power, %shared : f32, !llvm.ptr<3>
    nvvm.cp.async.bulk.tensor.global.shared.cta %map, %shared, box[%i, %i], predicate = %is_leader
        : !llvm.ptr, !llvm.ptr<3>
    llvm.return
  }
}
