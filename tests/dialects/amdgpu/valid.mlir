func.func @multiply_in_blocks(%a: f32, %b: f32, %c: vector<32xf32>) {
  %0 = amdgpu.mfma 32x32x1 %a * %b + %c {blocks = 2 : i32, cbsz = 1 : i32, abid = 1 : i32} blgp = none : f32, f32, vector<32xf32>
  return
}

// -----

func.func @multiply_packed_bytes(%a: i64, %b: i64, %c: vector<4xi32>) {
  %0 = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : i64, i64, vector<4xi32>
  return
}

// -----

func.func @multiply_mixed_small_floats(%a: vector<8xf8E5M2>, %b: vector<8xf8E4M3FN>, %c: vector<4xf32>) {
  %0 = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : vector<8xf8E5M2>, vector<8xf8E4M3FN>, vector<4xf32>
  return
}

// -----

func.func @negate_doubles(%a: f64, %b: f64, %c: vector<4xf64>) {
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c {negateB} blgp = none : f64, f64, vector<4xf64>
  return
}

// -----

func.func @sparse_halves(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<4xi8>) {
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<4xi8>) {abid = 3 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @sparse_mixed_bytes(%a: vector<8xf8E5M2>, %b: vector<16xf8E4M3FN>, %c: vector<4xf32>, %kept: vector<2xi16>) {
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%kept : vector<2xi16>) : vector<8xf8E5M2>, vector<16xf8E4M3FN>, vector<4xf32>
  return
}

// -----

func.func @wave_bytes(%a: vector<8xi8>, %b: vector<8xi8>, %c: vector<8xi32>) {
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c {clamp, unsignedA} : vector<8xi8>, vector<8xi8>, vector<8xi32>
  return
}

// -----

func.func @wave_mixed_small_floats(%a: vector<8xf8E5M2>, %b: vector<8xf8E4M3FN>, %c: vector<8xf32>) {
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xf8E5M2>, vector<8xf8E4M3FN>, vector<8xf32>
  return
}

// -----

func.func @scaled_by_exponents(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf8E5M2>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  %0 = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @scaled_by_one_fraction(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf8E5M2>, %sb: vector<4xf8E4M3FN>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  %0 = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @scaled_by_fractions(%sa: vector<4xf8E4M3FN>, %a: vector<128xf4E2M1FN>, %sb: vector<4xf8E4M3FN>, %b: vector<64xf4E2M1FN>, %c: vector<16xf32>) {
  %0 = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<128xf4E2M1FN>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<16xf32>
  return
}

// -----

func.func @unpack_nibbles(%x: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  %0 = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(32) firstScaleLane(16) firstScaleByte(2) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return
}

// -----

func.func @unpack_bytes(%x: vector<8xf8E5M2>, %s: vector<4xf8E8M0FNU>) {
  %0 = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(16) firstScaleByte(2) : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return
}

// -----

func.func @permute_quads(%x: f32) {
  %0 = amdgpu.dpp %x %x quad_perm([3 : i32, 2 : i32, 1 : i32, 0 : i32]) : f32
  return
}

// -----

func.func @shift_rows(%x: i64) {
  %0 = amdgpu.dpp %x %x row_shl(15 : i32) : i64
  return
}

// -----

func.func @mirror_rows(%x: f32) {
  %0 = amdgpu.dpp %x %x row_mirror : f32
  return
}

// -----

func.func @swap_halves(%x: f32) {
  %0 = amdgpu.permlane_swap %x 32 : f32
  return
}

// -----

func.func @gather_from_buffer(%from: memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>, %i: index, %to: memref<8xf32, #gpu.address_space<workgroup>>) {
  amdgpu.gather_to_lds %from[%i], %to[%i] : vector<3xf32>, memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>, memref<8xf32, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @gather_to_one_element(%from: memref<8xf32, #gpu.address_space<global>>, %i: index, %to: memref<1xf32, strided<[4]>, 3>) {
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<8xf32, #gpu.address_space<global>>, memref<1xf32, strided<[4]>, 3>
  return
}

// -----

func.func @load_transposed(%m: memref<8xf16, 3>, %i: index) {
  %0 = amdgpu.transpose_load %m[%i] : memref<8xf16, 3> -> vector<4xf16>
  return
}

// -----

func.func @load_raw(%m: memref<8xf32, 1>, %i: i32) {
  %0 = amdgpu.raw_buffer_load %m[%i] : memref<8xf32, 1>, i32 -> f32
  return
}

// -----

func.func @cast_keeps_offset(%m: memref<8xf32, strided<[1], offset: 4>>) {
  %0 = amdgpu.fat_raw_buffer_cast %m : memref<8xf32, strided<[1], offset: 4>> to memref<8xf32, strided<[1], offset: 4>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @cast_becomes_identity(%m: memref<?xf32, strided<[1], offset: ?>>) {
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @cast_keeps_strides(%m: memref<?x4xf32, strided<[4, 1], offset: ?>>) {
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<?x4xf32, strided<[4, 1], offset: ?>> to memref<?x4xf32, strided<[4, 1]>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @pair_addresses(%global: memref<8xf32>, %i: index, %lds: memref<8xf32, 3>) {
  %0 = amdgpu.make_dma_base %global[%i], %lds[%i] : memref<8xf32>, memref<8xf32, 3> -> !amdgpu.tdm_base<f32>
  return
}

// -----

func.func @describe_tile(%base: !amdgpu.tdm_base<f32>, %n: index) {
  %0 = amdgpu.make_dma_descriptor %base globalSize [%n, 8] globalStride [8, 1] sharedSize [4, 4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @describe_rows(%base: !amdgpu.tdm_gather_base<f32, i16>, %rows: vector<4xi16>) {
  %0 = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [8, 8] globalStride [8, 1] sharedSize [8, 8] : !amdgpu.tdm_gather_base<f32, i16>, vector<4xi16> -> !amdgpu.tdm_descriptor
  return
}
