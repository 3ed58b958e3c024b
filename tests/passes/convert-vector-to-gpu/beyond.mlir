// RUN: mlir-lens opt --convert-vector-to-gpu %s | FileCheck %s
// RUN: mlir-lens opt --convert-vector-to-gpu=use-nvgpu %s | FileCheck %s --check-prefix=NV

!m = memref<64x48xf16>
!v = vector<16x16xf16>
#plain = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
#rows = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
#greatest = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>}

// CHECK-LABEL: @not_a_sum
// CHECK-NOT: gpu.
// CHECK: return
func.func @not_a_sum(%m: !m, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  %c = arith.constant dense<0.0> : !v
  %d = vector.contract #greatest %a, %b, %c : !v, !v into !v
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}

// CHECK-LABEL: @sums_from_outside
// CHECK-NOT: gpu.
// CHECK: return
func.func @sums_from_outside(%m: !m, %pad: f16, %c: !v, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  %d = vector.contract #plain %a, %b, %c : !v, !v into !v
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}

// CHECK-LABEL: @read_stays_before_a_write
// CHECK: gpu.subgroup_mma_load_matrix {{.*}}transpose
// CHECK-NEXT: memref.store
func.func @read_stays_before_a_write(%m: !m, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  memref.store %pad, %m[%j, %i] : !m
  %c = arith.constant dense<0.0> : !v
  %d = vector.contract #rows %a, %b, %c : !v, !v into !v
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}

// The lower rows of a 16x16 matrix are in its second and fourth registers.
// NV-LABEL: @lower_rows
// NV: nvgpu.ldmatrix
// NV: %[[TALL:.*]] = nvgpu.ldmatrix
// NV: vector.extract %[[TALL]][1]
// NV: vector.extract %[[TALL]][3]
// NV: nvgpu.mma.sync
!shared = memref<64x64xf16, #gpu.address_space<workgroup>>
func.func @lower_rows(%m: !shared, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !shared, !v
  %tall = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !shared, !v
  %b = vector.extract_strided_slice %tall {offsets = [8, 0], sizes = [8, 16], strides = [1, 1]} : !v to vector<8x16xf16>
  %c = arith.constant dense<0.0> : vector<16x8xf16>
  %d = vector.contract #rows %a, %b, %c : !v, vector<8x16xf16> into vector<16x8xf16>
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : vector<16x8xf16>, !shared
  return
}
