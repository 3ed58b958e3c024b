// ACCEPTED: 19 20 21 22
func.func @f() {
  nvvm.barrier0
  return
}

// -----
// ACCEPTED: 19 20 21 23
func.func @f() {
  nvvm.barrier {aligned = false}
  return
}

// -----
// ACCEPTED: 22
func.func @f(%x0: i32) {
  %r = nvvm.barrier #nvvm.reduction<and> %x0 -> i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.barrier.reduction #nvvm.reduction<popc> %x0 id = %x1 -> i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f16, %x1: f16) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>, ftz = true} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: bf16, %x1: bf16) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>, ftz = true} : bf16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: bf16, %x1: bf16) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>} : bf16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f64, %x1: f64) {
  %r = nvvm.addf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>, ftz = true} : f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16, %x2: f16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>} : f16
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f16, %x1: f16, %x2: f16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16, %x2: f16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>, ftz = true, oob = true} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16, %x2: f16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<sat>, relu = true} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: f16, %x2: f16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>} : f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: bf16, %x1: bf16, %x2: bf16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>, ftz = true} : bf16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: bf16, %x1: bf16, %x2: bf16) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>} : bf16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32, %x2: f32) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>, oob = true} : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f64, %x1: f64, %x2: f64) {
  %r = nvvm.fma %x0, %x1, %x2 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>, ftz = true} : f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>} : f32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, full = true} : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, approx = true, full = true} : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>, full = true} : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f64, %x1: f64) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<none>, full = true} : f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f64, %x1: f64) {
  %r = nvvm.divf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>, ftz = true} : f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.sqrt %x0 {rnd = #nvvm.fp_rnd_mode<none>} : f32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f32) {
  %r = nvvm.sqrt %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f32) {
  %r = nvvm.rsqrt %x0 {rnd = #nvvm.fp_rnd_mode<none>} : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 %x0
    {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>}
    : vector<2xbf16> -> i16 (f8E4M3FN)
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 %x0
    {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>}
    : vector<2xbf16> -> i16 (f8E4M3FN)
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 %x0
    {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>}
    : vector<2xbf16> -> i16 (f8E4M3FN)
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 %x0
    {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>}
    : vector<2xbf16> -> i16 (f8E8M0FNU)
  return
}

// -----
// ACCEPTED: 22
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 %x0
    {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>, relu = true}
    : vector<2xbf16> -> i16 (f8E8M0FNU)
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: vector<2xi8>) {
  %r = nvvm.convert.f8x2.to.bf16x2 %x0 {sat = #nvvm.sat_mode<none>} : vector<2xi8> (f8E4M3FN) -> vector<2xbf16>
  return
}

// -----
// ACCEPTED: 22
func.func @f(%x0: vector<2xi8>) {
  %r = nvvm.convert.f8x2.to.bf16x2 %x0
    {sat = #nvvm.sat_mode<none>, relu = true}
    : vector<2xi8> (f8E8M0FNU) -> vector<2xbf16>
  return
}

// -----
// ACCEPTED: 22
func.func @f(%x0: vector<2xi8>) {
  %r = nvvm.convert.f8x2.to.bf16x2 %x0 {sat = #nvvm.sat_mode<satfinite>} : vector<2xi8> (f8E8M0FNU) -> vector<2xbf16>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xi8>, %x1: i16) {
  %r = nvvm.convert.f8x2.to.bf16x2 %x0, %x1 {sat = #nvvm.sat_mode<none>} : vector<2xi8> (f8E8M0FNU) -> vector<2xbf16>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: !llvm.ptr<6>) {
  %d, %r = nvvm.tcgen05.ld.red min %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %d, %r = nvvm.tcgen05.ld.red min %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>, f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %d, %r = nvvm.tcgen05.ld.red min %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>, abs} : vector<2xi32>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %d, %r = nvvm.tcgen05.ld.red add %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: !llvm.ptr<1>) {
  nvvm.tensormap.replace field = global_address, new_value = %x0 in %x1 : !llvm.ptr<1>, i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i64, %x1: !llvm.ptr<1>) {
  nvvm.tensormap.replace field = global_address, new_value = %x0 in %x1 : !llvm.ptr<1>, i64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: !llvm.ptr<1>) {
  nvvm.tensormap.replace field = global_address[1], new_value = %x0 in %x1 : !llvm.ptr<1>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: !llvm.ptr<1>) {
  nvvm.tensormap.replace field = box_dim, new_value = %x0 in %x1 : !llvm.ptr<1>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: !llvm.ptr<1>) {
  nvvm.tensormap.replace field = elemtype, new_value = %x0 in %x1 : !llvm.ptr<1>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32) {
  %r = nvvm.movmatrix %x0
    {shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, layout = #nvvm.mma_layout<row>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}
    : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32) {
  %r = nvvm.movmatrix %x0
    {shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, layout = #nvvm.mma_layout<col>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}
    : i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32) {
  %r = nvvm.movmatrix %x0
    {shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, layout = #nvvm.mma_layout<col>, eltType = #nvvm.ld_st_matrix_elt_type<b16>}
    : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32) {
  %r = nvvm.movmatrix %x0
    {shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>, layout = #nvvm.mma_layout<row>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}
    : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>, %x1: !llvm.ptr, %x2: !llvm.ptr<3>) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %x0, %x1, %x2, box[] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr<3>, %x1: !llvm.ptr, %x2: !llvm.ptr<3>, %x3: i32) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %x0, %x1, %x2, box[%x3] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>, %x1: !llvm.ptr, %x2: !llvm.ptr<3>, %x3: i32, %x4: i16) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %x0, %x1, %x2, box[%x3] im2col[%x4] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>, %x1: !llvm.ptr, %x2: !llvm.ptr<3>, %x3: i32,
    %x4: i32, %x5: i32, %x6: i16, %x7: i16,
    %x8: i16) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %x0, %x1, %x2, box[%x3, %x4, %x5] im2col[%x6, %x7, %x8] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr) {
  nvvm.cp.async.bulk.tensor.prefetch %x0, box[] : !llvm.ptr
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%x0: !llvm.ptr, %x1: i32, %x2: i32) {
  nvvm.cp.async.bulk.tensor.prefetch %x0, box[%x1, %x2] : !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: i32, %x2: i32, %x3: i16) {
  nvvm.cp.async.bulk.tensor.prefetch %x0, box[%x1, %x2] im2col[%x3] : !llvm.ptr
  return
}

// -----
// ACCEPTED: 20 21
func.func @f(%x0: !llvm.ptr, %x1: i32, %x2: i32, %x3: i32, %x4: i16) {
  nvvm.cp.async.bulk.tensor.prefetch %x0, box[%x1, %x2, %x3] im2col[%x4] : !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: i32, %x2: i32, %x3: i32, %x4: i16, %x5: i16) {
  nvvm.cp.async.bulk.tensor.prefetch %x0, box[%x1, %x2, %x3] im2col[%x4, %x5] : !llvm.ptr
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr, %x1: !llvm.ptr<3>) {
  nvvm.cp.async.bulk.tensor.global.shared.cta %x0, %x1, box[] : !llvm.ptr, !llvm.ptr<3>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr, %x1: !llvm.ptr<3>, %x2: i32) {
  nvvm.cp.async.bulk.tensor.global.shared.cta %x0, %x1, box[%x2] : !llvm.ptr, !llvm.ptr<3>, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: !llvm.ptr<3>, %x2: i32, %x3: i32, %x4: i32, %x5: i32, %x6: i32, %x7: i32) {
  nvvm.cp.async.bulk.tensor.global.shared.cta %x0, %x1, box[%x2, %x3, %x4, %x5, %x6, %x7] : !llvm.ptr, !llvm.ptr<3>, i32, i32, i32, i32, i32, i32
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%x0: !llvm.ptr, %x1: !llvm.ptr<3>, %x2: i32, %x3: i32) {
  nvvm.cp.async.bulk.tensor.reduce %x0, %x1, box[%x2, %x3]
    {redKind = #nvvm.tma_redux_kind<add>, mode = #nvvm.tma_store_mode<tile>}
    : !llvm.ptr, !llvm.ptr<3>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: !llvm.ptr<3>, %x2: i32, %x3: i32) {
  nvvm.cp.async.bulk.tensor.reduce %x0, %x1, box[%x2, %x3]
    {redKind = #nvvm.tma_redux_kind<add>, mode = #nvvm.tma_store_mode<im2col>}
    : !llvm.ptr, !llvm.ptr<3>
  return
}

// -----
// ACCEPTED: 20
func.func @f(%x0: !llvm.ptr<3>, %x1: !llvm.ptr<1>, %x2: !llvm.ptr<3>, %x3: i32, %x4: i16) {
  nvvm.cp.async.bulk.shared.cluster.global %x0, %x1, %x2, %x3 multicast_mask = %x4 : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr<3>) {
  %r = nvvm.ldmatrix %x0 {num = 1 : i32, layout = #nvvm.mma_layout<row>} : (!llvm.ptr<3>) -> i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>) {
  %r = nvvm.ldmatrix %x0 {num = 1 : i32, layout = #nvvm.mma_layout<row>} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32)>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>) {
  %r = nvvm.ldmatrix %x0 {num = 2 : i32, layout = #nvvm.mma_layout<row>} : (!llvm.ptr<3>) -> i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<3>) {
  %r = nvvm.ldmatrix %x0 {num = 3 : i32, layout = #nvvm.mma_layout<row>} : (!llvm.ptr<3>) -> i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr) {
  %r = nvvm.ldmatrix %x0 {num = 1 : i32, layout = #nvvm.mma_layout<row>} : (!llvm.ptr) -> i32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr<3>, %x1: i32) {
  nvvm.stmatrix %x0, %x1 {layout = #nvvm.mma_layout<row>} : !llvm.ptr<3>, i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 : i32 -> i32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 : i32 -> f32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 : i32 -> !llvm.struct<(i32, i1)>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 {return_value_and_is_valid} : i32 -> i32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 {return_value_and_is_valid} : i32 -> !llvm.struct<(f32, i1)>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i32)>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: i32, %x1: f16, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 : f16 -> i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: f16, %x2: i32, %x3: i32) {
  %r = nvvm.shfl.sync up %x0, %x1, %x2, %x3 {return_value_and_is_valid} : f16 -> i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.redux.sync add %x0, %x1 : i32 -> i32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.redux.sync add %x0, %x1 {abs = true} : i32 -> i32
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: f32, %x1: i32) {
  %r = nvvm.redux.sync add %x0, %x1 : f32 -> f32
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.redux.sync fmin %x0, %x1 : i32 -> i32
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.redux.sync fmin %x0, %x1 {abs = true} : i32 -> i32
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%x0: f32, %x1: i32) {
  %r = nvvm.redux.sync fmin %x0, %x1 : f32 -> f32
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.prefetch level = L1, %x0 : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.prefetch level = L1, %x0, evict_priority = evict_last : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<1>) {
  nvvm.prefetch level = L1 uniform, %x0 : !llvm.ptr<1>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<1>) {
  nvvm.prefetch level = L1 uniform, %x0, evict_priority = evict_last : !llvm.ptr<1>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.prefetch level = L2, %x0, evict_priority = evict_last : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: !llvm.ptr<1>) {
  nvvm.prefetch level = L2, %x0, evict_priority = evict_last : !llvm.ptr<1>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<1>) {
  nvvm.prefetch level = L2, %x0, evict_priority = evict_first : !llvm.ptr<1>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.prefetch level = L2 uniform, %x0 : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.prefetch level = L2 uniform, %x0, evict_priority = evict_last : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f8x2 <e4m3> %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>} : i16
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f8x2 <e4m3> %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>} : i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f8x2 <e4m3> %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>} : i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f8x2 <ue8m0> %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>} : i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f8x2 <ue8m0> %x0, %x1
    {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<none>, relu = true}
    : i16
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: vector<2xf16>) {
  %r = nvvm.convert.f16x2.to.f8x2 <e4m3> %x0 : vector<2xf16> -> i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xf16>) {
  %r = nvvm.convert.f16x2.to.f8x2 <ue8m0> %x0 : vector<2xf16> -> i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 <e4m3> %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16> -> i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 <ue8m0> %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16> -> i16
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: vector<2xbf16>) {
  %r = nvvm.convert.bf16x2.to.f8x2 <ue8m0> %x0 {rnd = #nvvm.fp_rnd_mode<rz>} : vector<2xbf16> -> i16
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: f32, %x1: f32) {
  %r = nvvm.convert.f32x2.to.f6x2 <e2m3> %x0, %x1 : i16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.cvt.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>}
  return
}

// -----
// ACCEPTED: 20
func.func @f(%x0: f32) {
  %r = nvvm.cvt.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>}
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.cvt.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>}
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.cvt.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<rna>, sat = #nvvm.sat_mode<none>, relu = true}
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.convert.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<none>, sat = #nvvm.sat_mode<none>}
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%x0: f32) {
  %r = nvvm.convert.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>}
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvvm.convert.float.to.tf32 %x0 {rnd = #nvvm.fp_rnd_mode<rna>, sat = #nvvm.sat_mode<none>, relu = true}
  return
}

// -----
// ACCEPTED: 21 22
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<1xi32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : vector<1xi32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : vector<2xi32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>) {
  %r = nvvm.tcgen05.ld %x0 {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : vector<1xi32>
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: !llvm.ptr<6>, %x1: i64) {
  %r = nvvm.tcgen05.ld %x0, %x1 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>, %x1: i64) {
  %r = nvvm.tcgen05.ld %x0, %x1 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<1xi32>
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: !llvm.ptr<6>, %x1: i64) {
  %r = nvvm.tcgen05.ld %x0, %x1 {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<6>, %x1: i64) {
  %r = nvvm.tcgen05.ld %x0, %x1 {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : i32
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: !llvm.ptr, %x1: i32) {
  %r = nvvm.wmma.load %x0, %x1
    {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<a>, k = 4 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32}
    : (!llvm.ptr) -> f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: i32) {
  %r = nvvm.wmma.load %x0, %x1
    {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<a>, k = 4 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32}
    : (!llvm.ptr) -> !llvm.struct<(f64)>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: i32) {
  %r = nvvm.wmma.load %x0, %x1
    {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<c>, k = 4 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32}
    : (!llvm.ptr) -> f64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr, %x1: i32) {
  %r = nvvm.wmma.load %x0, %x1
    {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<c>, k = 4 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32}
    : (!llvm.ptr) -> !llvm.struct<(f64)>
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: !llvm.ptr, %x1: i32) {
  %r = nvvm.wmma.load %x0, %x1
    {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<c>, k = 4 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32}
    : (!llvm.ptr) -> !llvm.struct<(f64, f64)>
  return
}

// -----
// ACCEPTED: 20 21
func.func @f() {
  %r = nvvm.read.ptx.sreg.tid.x range <i32, 4, 4> : i32
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f() {
  %r = nvvm.read.ptx.sreg.tid.x : i64
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%x0: i32, %x1: i1) {
  %r = nvvm.vote.ballot.sync %x0, %x1 : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: i32) {
  %r = nvvm.vote.ballot.sync %x0, %x1 : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32) {
  %r = nvvm.vote.ballot.sync %x0 : i32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32) {
  nvvm.barrier number_of_threads = %x0
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: i32) {
  nvvm.barrier id = %x0
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: i32) {
  nvvm.barrier.arrive number_of_threads = %x0
  return
}

// -----
// ACCEPTED: 19 20 21
llvm.func @f() attributes {nvvm.blocksareclusters}

// -----
// ACCEPTED: 19
llvm.func @f() attributes {nvvm.cluster_dim = 1}

// -----
// ACCEPTED: 19
llvm.func @f() attributes {nvvm.cluster_max_blocks = "a"}

// -----
// ACCEPTED:
func.func @f() {
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<generic>}
  return
}

// -----
// ACCEPTED:
func.func @f() {
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>}
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: !llvm.ptr<3>, %x1: i32) {
  %r = nvvm.mapa %x0, %x1 : !llvm.ptr<3> -> !llvm.ptr<3>
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: !llvm.ptr<3>, %x1: i32) {
  %r = nvvm.mapa %x0, %x1 : !llvm.ptr<3> -> !llvm.ptr<7>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f() {
  %r = nvvm.elect.sync -> i1
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x0: i32) {
  %r = nvvm.inline_ptx "a" (%x0) : i32 -> i32
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: !llvm.ptr<0>) {
  nvvm.mbarrier.arrive %x0 : !llvm.ptr<0>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: !llvm.ptr<0>, %x1: i32) {
  nvvm.mbarrier.arrive.expect_tx %x0, %x1 : !llvm.ptr<0>, i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x0: !llvm.ptr<0>) {
  %r = nvvm.mbarrier.arrive %x0 : !llvm.ptr<0> -> i64
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: !llvm.ptr<7>) {
  %r = nvvm.mbarrier.arrive %x0 : !llvm.ptr<7> -> i64
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: !llvm.ptr<0>, %x1: i32) {
  %r = nvvm.mbarrier.arrive.expect_tx %x0, %x1 : !llvm.ptr<0>, i32 -> i64
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: !llvm.ptr<7>, %x1: i32) {
  %r = nvvm.mbarrier.arrive.expect_tx %x0, %x1 : !llvm.ptr<7>, i32 -> i64
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: f32, %x4: f32, %x5: f32, %x6: f32) {
  %r = nvvm.mma.sync A[%x0, %x1] B[%x2] C[%x3, %x4, %x5, %x6]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: f32, %x4: f32, %x5: f32, %x6: f32) {
  %r = nvvm.mma.sync A[%x0, %x1] B[%x2] C[%x3, %x4, %x5, %x6]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32,
    %x4: i32, %x5: i32, %x6: i32, %x7: i32,
    %x8: f32, %x9: f32, %x10: f32, %x11: f32,
    %x12: i32, %x13: i32) {
  %r = nvvm.mma.sp.sync A[%x0, %x1, %x2, %x3] B[%x4, %x5, %x6, %x7] C[%x8, %x9, %x10, %x11] sparseMetadata[%x12] selector[%x13]
    {multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, shape = #nvvm.shape<m = 16, n = 8, k = 64>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 22
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32, %x4: f32, %x5: f32, %x6: f32, %x7: f32, %x8: i32, %x9: i32) {
  %r = nvvm.mma.sp.sync A[%x0, %x1] B[%x2, %x3] C[%x4, %x5, %x6, %x7] sparseMetadata[%x8] selector[%x9]
    {multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, shape = #nvvm.shape<m = 16, n = 8, k = 64>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: vector<2xf16>, %x1: vector<2xf16>, %x2: vector<2xf16>, %x3: vector<2xf16>,
    %x4: vector<2xf16>, %x5: vector<2xf16>, %x6: f32, %x7: f32,
    %x8: f32, %x9: f32) {
  %r = nvvm.mma.sync A[%x0, %x1, %x2, %x3] B[%x4, %x5] C[%x6, %x7, %x8, %x9]
    {layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<f16>, multiplicandBPtxType = #nvvm.mma_type<f16>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: vector<2xf16>, %x1: vector<2xf16>, %x2: vector<2xf16>, %x3: vector<2xf16>,
    %x4: vector<2xf16>, %x5: vector<2xf16>, %x6: f32, %x7: f32,
    %x8: f32, %x9: f32) {
  %r = nvvm.mma.sync A[%x0, %x1, %x2, %x3] B[%x4, %x5] C[%x6, %x7, %x8, %x9]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<f16>, multiplicandBPtxType = #nvvm.mma_type<f16>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32, %x4: i32, %x5: i32, %x6: f32, %x7: f32, %x8: f32, %x9: f32) {
  %r = nvvm.mma.sync A[%x0, %x1, %x2, %x3] B[%x4, %x5] C[%x6, %x7, %x8, %x9]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%x0: vector<2xf16>, %x1: vector<2xf16>, %x2: vector<2xf16>, %x3: vector<2xf16>,
    %x4: vector<2xf16>, %x5: vector<2xf16>, %x6: f32, %x7: f32,
    %x8: f32, %x9: f32) {
  %r = nvvm.mma.sync A[%x0, %x1, %x2, %x3] B[%x4, %x5] C[%x6, %x7, %x8, %x9]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: i32, %x1: i32, %x2: i32, %x3: i32,
    %x4: i32, %x5: i32, %x6: f32, %x7: f32,
    %x8: f32, %x9: f32, %x10: i32, %x11: i16,
    %x12: i16, %x13: i32, %x14: i16, %x15: i16) {
  %r = nvvm.mma.block_scale A[%x0, %x1, %x2, %x3] B[%x4, %x5] C[%x6, %x7, %x8, %x9] scaleA[%x10, %x11, %x12] scaleB[%x13, %x14, %x15]
    {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4nvf4>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----
// ACCEPTED: 21 22 23
gpu.module @kernels [#nvvm.target<chip = "sm_100a">] {
  func.func @f() {
    nvvm.tcgen05.fence <before>
    return
  }
}

// -----
// ACCEPTED: 23
gpu.module @kernels [#nvvm.target] {
  func.func @f(%x0: i32) {
    %r = nvvm.movmatrix %x0
      {shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, layout = #nvvm.mma_layout<col>, eltType = #nvvm.ld_st_matrix_elt_type<b16>}
      : i32
    return
  }
}

// -----
// ACCEPTED: 23
gpu.module @kernels [#nvvm.target<chip = "sm_90a">] {
  func.func @f(%map: !llvm.ptr<1>, %rank: i32) {
    nvvm.tensormap.replace field = rank, new_value = %rank in %map : !llvm.ptr<1>, i32
    return
  }
}

// -----
// ACCEPTED:
gpu.module @kernels [#nvvm.target<chip = "sm_90">] {
  func.func @f(%map: !llvm.ptr<1>, %rank: i32) {
    nvvm.tensormap.replace field = rank, new_value = %rank in %map : !llvm.ptr<1>, i32
    return
  }
}

// -----
// ACCEPTED: 23
gpu.module @kernels [#nvvm.target<chip = "sm_103f">] {
  func.func @f(%map: !llvm.ptr<1>, %rank: i32) {
    nvvm.tensormap.replace field = rank, new_value = %rank in %map : !llvm.ptr<1>, i32
    return
  }
}

// -----
// ACCEPTED: 23
gpu.module @kernels [#nvvm.target<chip = "sm_121a">] {
  func.func @f(%map: !llvm.ptr<1>, %rank: i32) {
    nvvm.tensormap.replace field = rank, new_value = %rank in %map : !llvm.ptr<1>, i32
    return
  }
}

// -----
// ACCEPTED:
gpu.module @kernels [#nvvm.target<chip = "sm_100">] {
  func.func @f(%map: !llvm.ptr<1>, %rank: i32) {
    nvvm.tensormap.replace field = rank, new_value = %rank in %map : !llvm.ptr<1>, i32
    return
  }
}
