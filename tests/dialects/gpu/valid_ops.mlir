func.func @reductions(%x: f32, %i: i32, %v: vector<4xf16>) {
  %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
  %1 = gpu.all_reduce xor %i {} : (i32) -> i32
  %2 = gpu.all_reduce %x {
  ^bb0(%left: f32, %right: f32):
    gpu.yield %left : f32
  } : (f32) -> f32
  %3 = gpu.subgroup_reduce maxnumf %v uniform : (vector<4xf16>) -> vector<4xf16>
  %4 = gpu.subgroup_reduce minui %i cluster(size = 4, stride = 2) : (i32) -> i32
  %5 = gpu.subgroup_reduce mul %i cluster(size = 0x80000000) : (i32) -> i32
  return
}

// -----

func.func @exchanges(%x: f32, %lane: i32) {
  %0, %1 = gpu.shuffle down %x, %lane, %lane : f32
  %2, %3 = gpu.rotate %x, 15, 16 : f32
  %4 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %5 = gpu.subgroup_broadcast %x, specific_lane %lane : f32
  return
}

// -----

func.func @memory(%n: index) {
  %a, %made = gpu.alloc async (%n) : memref<?x4xf32>
  %b = gpu.alloc host_shared ()[%n, %n] : memref<2x4xf32, strided<[?, 1], offset: ?>>
  %copied = gpu.memcpy async [%made] %a, %b : memref<?x4xf32>, memref<2x4xf32, strided<[?, 1], offset: ?>>
  gpu.dealloc [%made, %copied] %a : memref<?x4xf32>
  return
}

// -----

func.func @matrices(%m: memref<32x32xf16>, %i: index, %zero: f16, %b: !gpu.mma_matrix<16x32xf16, "BOp">) {
  %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<8x16xf16, "AOp">
  %c = gpu.subgroup_mma_constant_matrix %zero : !gpu.mma_matrix<8x32xf16, "COp">
  %d = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<8x16xf16, "AOp">, !gpu.mma_matrix<16x32xf16, "BOp"> -> !gpu.mma_matrix<8x32xf16, "COp">
  gpu.subgroup_mma_store_matrix %d, %m[%i, %i] {leadDimension = 32 : index} : !gpu.mma_matrix<8x32xf16, "COp">, memref<32x32xf16>
  return
}

// -----

func.func @sparse_handles(%dense: !gpu.sparse.dntensor_handle, %sparse: !gpu.sparse.spmat_handle, %product: !gpu.sparse.spgemmop_handle) {
  %0 = gpu.destroy_dn_tensor async %dense
  %1 = gpu.destroy_sp_mat async [%0] %sparse
  gpu.spgemm_destroy_descr [%1] %product
  return
}

// -----

func.func @warp_regions(%lane: index, %part: vector<1x2xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] {
  }
  %0:2 = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<1x2xf32>) -> (vector<2x1xf32>, index) {
  ^bb0(%whole: vector<8x8xf32>):
    gpu.yield %whole, %lane : vector<8x8xf32>, index
  } {note}
  return
}
