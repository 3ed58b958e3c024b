// TEXT-OF-MLIR-OPT: --convert-nvvm-to-llvm

llvm.func @barriers(%shared: !llvm.ptr<3>, %generic: !llvm.ptr, %n: i32, %p: i1) {
  %four = llvm.mlir.constant(4 : i32) : i32
  nvvm.barrier.arrive number_of_threads = %n
  nvvm.barrier.arrive id = %four number_of_threads = %n
  nvvm.mbarrier.init %shared, %n : !llvm.ptr<3>, i32
  nvvm.mbarrier.init %shared, %four, predicate = %p : !llvm.ptr<3>, i32, i1
  nvvm.mbarrier.init %generic, %n, predicate = %p : !llvm.ptr, i32, i1
  nvvm.mbarrier.arrive.expect_tx %shared, %n : !llvm.ptr<3>, i32
  nvvm.mbarrier.arrive.expect_tx %shared, %n, predicate = %p : !llvm.ptr<3>, i32, i1
  nvvm.mbarrier.arrive.expect_tx %generic, %n, predicate = %p : !llvm.ptr, i32, i1
  nvvm.mbarrier.try_wait.parity %shared, %n, %four : !llvm.ptr<3>, i32, i32
  nvvm.mbarrier.try_wait.parity %generic, %n, %n : !llvm.ptr, i32, i32
  llvm.return
}

llvm.func @tensors(%map: !llvm.ptr, %to: !llvm.ptr<7>, %shared: !llvm.ptr<3>, %x: i32, %h: i16, %hint: i64, %p: i1) {
  nvvm.prefetch tensormap, %map : !llvm.ptr
  nvvm.prefetch tensormap, %map, predicate = %p : !llvm.ptr, i1
  nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %shared, box[%x] : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %shared, box[%x, %x] predicate = %p : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %shared, box[%x, %x, %x, %x] im2col[%h, %h] multicast_mask = %h l2_cache_hint = %hint predicate = %p {mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.global.shared.cta %map, %shared, box[%x] : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %map, %shared, box[%x, %x, %x], predicate = %p : !llvm.ptr, !llvm.ptr<3>
  llvm.return
}

!floats = !llvm.struct<(f32, f32, f32, f32)>
!integers = !llvm.struct<(i32, i32, i32, i32)>
llvm.func @products(%a: i64, %b: i64, %f: !floats, %i: !integers) -> !floats {
  %0 = nvvm.wgmma.mma_async %a, %b, %f, #nvvm.shape<m = 64, n = 8, k = 16>, D [<f32>, #nvvm.wgmma_scale_out<zero>], A [<f16>, #nvvm.wgmma_scale_in<neg>, <col>], B [<f16>, #nvvm.wgmma_scale_in<one>, <col>] : !floats -> !floats
  %1 = nvvm.wgmma.mma_async %a, %b, %0, #nvvm.shape<m = 64, n = 8, k = 8>, D [<f32>, #nvvm.wgmma_scale_out<one>], A [<tf32>, #nvvm.wgmma_scale_in<one>, <row>], B [<tf32>, #nvvm.wgmma_scale_in<one>, <col>] : !floats -> !floats
  %2 = nvvm.wgmma.mma_async %a, %b, %i, #nvvm.shape<m = 64, n = 8, k = 32>, D [<s32>, #nvvm.wgmma_scale_out<one>, <satfinite>], A [<s8>, #nvvm.wgmma_scale_in<one>, <row>], B [<u8>, #nvvm.wgmma_scale_in<one>, <col>] : !integers -> !integers
  llvm.return %1 : !floats
}

llvm.func @written(%x: f32, %n: i32, %ptr: !llvm.ptr<3>, %v: vector<4xi8>, %h: vector<2xf16>, %p: i1) -> f32 {
  nvvm.inline_ptx "st.shared.u32 [$0], %1;" ro(%ptr, %n : !llvm.ptr<3>, i32), predicate = %p
  %0 = nvvm.inline_ptx "add.f32 {$w0}, {$r1}, {$r0};" ro(%x, %x : f32, f32) -> f32
  %1:2 = nvvm.inline_ptx "two {$w0}, {$w1}, {$r0}, {$r1};" ro(%v, %h : vector<4xi8>, vector<2xf16>) -> i32, f64
  llvm.return %0 : f32
}
