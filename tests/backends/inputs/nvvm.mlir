llvm.func @threads(%i: i32, %l: i64, %f: f32, %p: i1, %any: !llvm.ptr, %shared: !llvm.ptr<3>, %response: i128)
    attributes {nvvm.kernel, nvvm.maxntid = array<i32: 64, 2>, nvvm.cluster_max_blocks = 2, nvvm.maxnreg = 40} {
  %0 = nvvm.read.ptx.sreg.tid.x range<i32, 0, 64> : i32
  %1 = nvvm.read.ptx.sreg.dynamic.smem.size : i32
  %2 = nvvm.read.ptx.sreg.globaltimer.lo : i32
  nvvm.barrier0
  nvvm.barrier id = %i number_of_threads = %i
  %3 = nvvm.barrier #nvvm.reduction<or> %i -> i32
  %4 = nvvm.barrier #nvvm.reduction<popc> %i -> i32
  nvvm.cluster.arrive.relaxed {aligned}
  nvvm.cluster.wait
  nvvm.memory.barrier #nvvm.mem_scope<gpu>
  nvvm.memory.barrier #nvvm.mem_scope<cluster>
  nvvm.memory.barrier #nvvm.mem_scope<sys>
  nvvm.fence.mbarrier.init
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cta>}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.global>}
  nvvm.fence.proxy.release #nvvm.mem_scope<gpu>
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<release>}
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>}
  nvvm.griddepcontrol launch_dependents
  nvvm.setmaxregister decrease 40
  nvvm.nanosleep %i
  nvvm.pmevent id = 3
  nvvm.pmevent mask = 5
  %5 = nvvm.shfl.sync up %i, %f, %i, %i {return_value_and_is_valid} : f32 -> !llvm.struct<(f32, i1)>
  %6 = nvvm.shfl.sync idx %i, %i, %i, %i : i32 -> i32
  %7 = nvvm.vote.sync ballot %i, %p -> i32
  %8 = nvvm.match.sync all %i, %l : i64 -> !llvm.struct<(i32, i1)>
  %9 = nvvm.redux.sync fmax %f, %i {abs = true, nan = true} : f32 -> f32
  %10 = nvvm.elect.sync -> i1
  %11 = nvvm.prmt #nvvm.permute_mode<default> %i, %0, %1 : i32
  %12 = nvvm.prmt #nvvm.permute_mode<rc8> %i, %0 : i32
  %13 = nvvm.mapa %shared, %i : !llvm.ptr<3> -> !llvm.ptr<7>
  %14 = nvvm.clusterlaunchcontrol.query.cancel query = get_first_cta_id_y, %response : i32
  nvvm.clusterlaunchcontrol.try.cancel multicast, %shared, %shared
  nvvm.breakpoint
  llvm.return
}

llvm.func @conversions(%f: f32, %g: f32, %i: i32, %four: vector<4xf32>, %h: vector<2xf16>, %b: vector<2xbf16>,
                       %bytes: vector<4xi8>, %pair: vector<2xi8>, %byte: i8, %shorts: vector<2xi16>) {
  %0 = nvvm.convert.float.to.tf32 %f {rnd = #nvvm.fp_rnd_mode<rn>, relu = true, sat = #nvvm.sat_mode<satfinite>}
  %1 = nvvm.convert.f32x2.to.f16x2 %f, %g, %i {rnd = #nvvm.fp_rnd_mode<rs>, relu = true} : vector<2xf16>
  %2 = nvvm.convert.f32x2.to.f4x2 %f, %g : i8 (f4E2M1FN)
  %3 = nvvm.convert.f32x2.to.f6x2 %f, %g {relu = true} : vector<2xi8> (f6E3M2FN)
  %4 = nvvm.convert.f32x2.to.f8x2 %f, %g {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>}
      : vector<2xi8> (f8E5M2)
  %5 = nvvm.convert.f16x2.to.f8x2 %h : vector<2xf16> -> vector<2xi8> (f8E4M3FN)
  %6 = nvvm.convert.bf16x2.to.f8x2 %b {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<satfinite>}
      : vector<2xbf16> -> vector<2xi8> (f8E8M0FNU)
  %7 = nvvm.convert.f32x4.to.f8x4 %four, %i {relu = true} : vector<4xf32> -> vector<4xi8> (f8E4M3FN)
  %8 = nvvm.convert.f4x2.to.f16x2 %byte : i8 (f4E2M1FN) -> vector<2xf16>
  %9 = nvvm.convert.f8x2.to.bf16x2 %pair : vector<2xi8> (f8E8M0FNU) -> vector<2xbf16>
  %10 = nvvm.dot.accumulate.4way %bytes <signed>, %bytes <unsigned>, %i : vector<4xi8>, vector<4xi8>
  %11 = nvvm.dot.accumulate.2way %shorts <unsigned>, %bytes <signed>, %i {b_hi = true} : vector<2xi16>, vector<4xi8>
  llvm.return
}

llvm.func @barriers(%any: !llvm.ptr, %shared: !llvm.ptr<3>, %remote: !llvm.ptr<7>, %i: i32, %state: i64) {
  nvvm.mbarrier.init %shared, %i : !llvm.ptr<3>, i32
  nvvm.mbarrier.inval %any : !llvm.ptr
  %0 = nvvm.mbarrier.arrive %any : !llvm.ptr -> i64
  %1 = nvvm.mbarrier.arrive %shared, %i {relaxed = true} : !llvm.ptr<3> -> i64
  nvvm.mbarrier.arrive_drop %remote {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<7>
  %2 = nvvm.mbarrier.arrive.nocomplete %shared, %i : !llvm.ptr<3>, i32 -> i64
  %3 = nvvm.mbarrier.arrive_drop.expect_tx %shared, %i : !llvm.ptr<3>, i32 -> i64
  nvvm.mbarrier.arrive.expect_tx %shared, %i : !llvm.ptr<3>, i32
  nvvm.mbarrier.complete_tx %remote, %i : !llvm.ptr<7>, i32
  %4 = nvvm.mbarrier.test.wait %shared, %i : !llvm.ptr<3>, i32 -> i1
  %5 = nvvm.mbarrier.try_wait %any, %state, %i {relaxed = true} : !llvm.ptr, i64, i32 -> i1
  nvvm.cp.async.mbarrier.arrive %shared {noinc = true} : !llvm.ptr<3>
  llvm.return
}

llvm.func @copies(%any: !llvm.ptr, %global: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %remote: !llvm.ptr<7>,
                  %i: i32, %h: i16, %l: i64) {
  nvvm.cp.async.shared.global %shared, %global, 16, cache = cg, %i : !llvm.ptr<3>, !llvm.ptr<1>, i32
  nvvm.cp.async.wait.group 0
  nvvm.cp.async.bulk.wait_group 1 {read}
  nvvm.cp.async.bulk.prefetch %global, %i l2_cache_hint = %l : !llvm.ptr<1>
  nvvm.cp.async.bulk.global.shared.cta %global, %shared, %i byte_mask = %h : !llvm.ptr<1>, !llvm.ptr<3>
  nvvm.cp.async.bulk.shared.cluster.global %remote, %global, %shared, %i multicast_mask = %h
      : !llvm.ptr<7>, !llvm.ptr<1>
  nvvm.cp.async.bulk.shared.cluster.global %shared, %global, %shared, %i : !llvm.ptr<3>, !llvm.ptr<1>
  nvvm.cp.async.bulk.tensor.shared.cluster.global %remote, %any, %shared, box[%i, %i, %i] im2col[%h, %h]
      l2_cache_hint = %l {mode = #nvvm.tma_load_mode<im2col_w_128>, group = #nvvm.cta_group<cta_2>}
      : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %shared, %any, %shared, box[%i] {isCTAOnly = true}
      : !llvm.ptr<3>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.prefetch %any, box[%i, %i, %i, %i, %i] {mode = #nvvm.tma_load_mode<tile_gather4>} : !llvm.ptr
  nvvm.cp.async.bulk.tensor.global.shared.cta %any, %shared, box[%i, %i] : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.reduce %any, %shared, box[%i] {redKind = #nvvm.tma_redux_kind<max>} : !llvm.ptr, !llvm.ptr<3>
  nvvm.st.bulk %shared, size = %l : !llvm.ptr<3>
  nvvm.prefetch level = L2, evict_priority = evict_last, %global : !llvm.ptr<1>
  nvvm.prefetch level = L1 uniform, %any : !llvm.ptr
  nvvm.prefetch tensormap in_param_space, %any : !llvm.ptr
  nvvm.prefetch tensormap, %any : !llvm.ptr
  llvm.return
}

!floats = !llvm.struct<(f32, f32, f32, f32)>
!integers = !llvm.struct<(i32, i32, i32, i32)>
llvm.func @matrices(%shared: !llvm.ptr<3>, %i: i32, %s: i16, %f: f32, %h: vector<2xf16>, %d: f64) {
  %0 = nvvm.ldmatrix %shared {num = 2 : i32, layout = #nvvm.mma_layout<col>, eltType = #nvvm.ld_st_matrix_elt_type<b16>,
      shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32)>
  nvvm.stmatrix %shared, %i {layout = #nvvm.mma_layout<row>, eltType = #nvvm.ld_st_matrix_elt_type<b16>,
      shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : !llvm.ptr<3>, i32
  %1 = nvvm.wmma.load %shared, %i {m = 16 : i32, n = 16 : i32, k = 8 : i32, layout = #nvvm.mma_layout<row>,
      eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<a>} : (!llvm.ptr<3>) -> !integers
  %2 = nvvm.wmma.mma %d, %d, %d, %d {m = 8 : i32, n = 8 : i32, k = 4 : i32, layoutA = #nvvm.mma_layout<row>,
      layoutB = #nvvm.mma_layout<col>, eltypeA = #nvvm.mma_type<f64>, eltypeB = #nvvm.mma_type<f64>}
      : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  nvvm.wmma.store %shared, %i, %h, %h, %h, %h {m = 16 : i32, n = 16 : i32, k = 16 : i32,
      layout = #nvvm.mma_layout<col>, eltype = #nvvm.mma_type<f16>}
      : !llvm.ptr<3>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>
  %3 = nvvm.mma.sync A[%h, %h] B[%h] C[%f, %f, %f, %f] {layoutA = #nvvm.mma_layout<row>,
      layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>}
      : (vector<2xf16>, vector<2xf16>, f32) -> !floats
  %4 = nvvm.mma.sync A[%i, %i] B[%i] C[%i, %i, %i, %i] {layoutA = #nvvm.mma_layout<row>,
      layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<s8>,
      multiplicandBPtxType = #nvvm.mma_type<u8>, intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>,
      shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, i32) -> !integers
  %selector = llvm.mlir.constant(0 : i32) : i32
  %5 = nvvm.mma.sp.sync A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%selector]
      {orderedMetadata, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>,
       shape = #nvvm.shape<m = 16, n = 8, k = 32>}
      : (i32, i32, f32) -> !floats
  %6 = nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %s, %s] scaleB[%i, %s, %s]
      {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>,
       multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>,
       blockScaleFormat = #nvvm.block_scale_format<ue4m3>, kind = #nvvm.block_scale_kind<mxf4nvf4>}
      : (i32, i32, f32) -> !floats
  nvvm.wgmma.fence.aligned
  nvvm.wgmma.wait.group.sync.aligned 0
  llvm.return
}

llvm.func @tensor_cores(%t: !llvm.ptr<6>, %shared: !llvm.ptr<3>, %i: i32, %l: i64, %h: i16, %p: i1,
                        %four: vector<4xi32>) {
  %two = llvm.mlir.constant(2 : i64) : i64
  nvvm.tcgen05.alloc %shared, %i {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<3>, i32
  nvvm.tcgen05.commit %shared, multicast_mask = %h : !llvm.ptr<3>, i16
  nvvm.tcgen05.wait #nvvm.tcgen05_wait<store>
  nvvm.tcgen05.cp %t, %l {shape = #nvvm.tcgen05_cp_shape<shape_32x128b>, multicast = #nvvm.tcgen05_cp_multicast<warpx4>}
  %0 = nvvm.tcgen05.ld %t pack {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : vector<4xi32>
  nvvm.tcgen05.st %t, %four, %two {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : vector<4xi32>
  nvvm.tcgen05.mma %t, %t, %l, %i, %p scale = %two mask = %four {kind = #nvvm.tcgen05_mma_kind<f16>,
      ctaGroup = #nvvm.cta_group<cta_1>, aShift} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, i64, vector<4xi32>)
  nvvm.tcgen05.mma.sp %t, %l, %l, %i, %p, %t {kind = #nvvm.tcgen05_mma_kind<i8>, ctaGroup = #nvvm.cta_group<cta_2>,
      collectorOp = #nvvm.tcgen05_mma_collectorop<fill>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>)
  nvvm.tcgen05.mma.ws %t, %l, %l, %i, %p, %l {kind = #nvvm.tcgen05_mma_kind<tf32>,
      collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b2>} : (!llvm.ptr<6>, i64, i64, i32, i1, i64)
  nvvm.tcgen05.mma.block_scale %t, %l, %l, %i, %p, %t, %t {kind = #nvvm.block_scale_kind<mxf4>,
      ctaGroup = #nvvm.cta_group<cta_1>, blockScale = #nvvm.tcgen05_mma_block_scale<block32>}
      : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  llvm.return
}
