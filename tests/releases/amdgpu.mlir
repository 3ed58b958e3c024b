// ACCEPTED: 21 22 23
func.func @cast_options(%m: memref<4xf32, strided<[1], offset: 2>>) {
  %0 = amdgpu.fat_raw_buffer_cast %m boundsCheck(false) : memref<4xf32, strided<[1], offset: 2>> to memref<4xf32, strided<[1], offset: 2>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----
// ACCEPTED: 21
func.func @unit_property_that_is_false(%m: memref<4xf32, strided<[1], offset: 2>>) {
  %0 = "amdgpu.fat_raw_buffer_cast"(%m) <{boundsCheck = true, operandSegmentSizes = array<i32: 1, 0, 0>, resetOffset = false}> : (memref<4xf32, strided<[1], offset: 2>>) -> memref<4xf32, strided<[1], offset: 2>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @clamped_floats(%a: vector<16xf16>, %c: vector<8xf32>) {
  %0 = amdgpu.wmma %a * %a + %c {clamp} : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}

// -----
// ACCEPTED:
func.func @not_a_byte_float(%a: vector<4xf16>) {
  %0 = amdgpu.ext_packed_fp8 %a[0] : vector<4xf16> to f32
  return
}

// -----
// ACCEPTED: 22 23
func.func @padded_rows(%g: memref<8x8xf32>, %l: memref<4x4xf32, strided<[8, 1]>, 3>, %i: index) {
  amdgpu.gather_to_lds %g[%i, %i], %l[%i, %i] : f32, memref<8x8xf32>, memref<4x4xf32, strided<[8, 1]>, 3>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @dynamic_rows(%g: memref<8x8xf32>, %l: memref<4x?xf32, 3>, %i: index) {
  amdgpu.gather_to_lds %g[%i, %i], %l[%i, %i] : f32, memref<8x8xf32>, memref<4x?xf32, 3>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @strides_without_gaps(%g: memref<8x8xf32>, %l: memref<?x4xf32, strided<[4, 1], offset: ?>, 3>, %i: index) {
  amdgpu.gather_to_lds %g[%i, %i], %l[%i, %i] : f32, memref<8x8xf32>, memref<?x4xf32, strided<[4, 1], offset: ?>, 3>
  return
}

// -----
// ACCEPTED: 22
func.func @too_few_indices(%g: memref<8x8xf16, 1>, %l: memref<8x8xf16, 3>, %i: index) {
  amdgpu.gather_to_lds %g[%i, %i], %l[%i] : f32, memref<8x8xf16, 1>, memref<8x8xf16, 3>
  return
}

// -----
// ACCEPTED: 23
func.func @async_copy(%g: memref<8x8xf16, 1>, %l: memref<8x8xf16, 3>, %i: index) {
  amdgpu.global_load_async_to_lds %g[%i, %i], %l[%i, %i] : vector<4xf16>, memref<8x8xf16, 1>, memref<8x8xf16, 3>
  %0 = amdgpu.global_transpose_load %g[%i, %i] : memref<8x8xf16, 1> -> vector<8xf16>
  return
}

// -----
// ACCEPTED:
func.func @async_copy_of_16_bits(%g: memref<8x8xf16, 1>, %l: memref<8x8xf16, 3>, %i: index) {
  amdgpu.global_load_async_to_lds %g[%i, %i], %l[%i, %i] : f16, memref<8x8xf16, 1>, memref<8x8xf16, 3>
  return
}

// -----
// ACCEPTED:
func.func @transposed_from_lds(%g: memref<8x8xf16, 1>, %l: memref<8x8xf16, 3>, %i: index) {
  %0 = amdgpu.global_transpose_load %l[%i, %i] : memref<8x8xf16, 3> -> vector<8xf16>
  return
}

// -----
// ACCEPTED: 23
func.func @eight_transposed(%g: memref<8x8xf16, 1>, %l: memref<8x8xf16, 3>, %i: index) {
  %0 = amdgpu.transpose_load %l[%i, %i] : memref<8x8xf16, 3> -> vector<8xf16>
  return
}

// -----
// ACCEPTED: 22
func.func @dma_without_a_space(%g: memref<8xf32>, %l: memref<8xf32, 3>, %i: index) {
  %0 = amdgpu.make_dma_base %g[%i], %l[%i] : memref<8xf32>, memref<8xf32, 3> -> !amdgpu.tdm_base<f32>
  return
}

// -----
// ACCEPTED: 23
func.func @mixed_signs(%a: vector<4xi8>, %c: i32) {
  %0 = amdgpu.dot %a * %a + %c {unsignedB, clamp} : vector<4xi8>, vector<4xi8>, i32
  return
}

// -----
// ACCEPTED:
func.func @mixed_signs_of_16_bits(%a: vector<2xi16>, %c: i32) {
  %0 = amdgpu.dot %a * %a + %c {unsignedB} : vector<2xi16>, vector<2xi16>, i32
  return
}

// -----
// ACCEPTED:
func.func @wrong_accumulator(%a: vector<2xf16>, %c: bf16) {
  %0 = amdgpu.dot %a * %a + %c : vector<2xf16>, vector<2xf16>, bf16
  return
}

// -----
// ACCEPTED:
func.func @clamped_halves(%a: vector<2xf16>, %c: f16) {
  %0 = amdgpu.dot %a * %a + %c {clamp} : vector<2xf16>, vector<2xf16>, f16
  return
}

// -----
// ACCEPTED: 22
func.func @indices_by_width(%a: vector<8xf16>, %b: vector<16xf16>, %c: vector<4xf32>, %x: vector<4xi8>) {
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%x : vector<4xi8>) : vector<8xf16>, vector<16xf16>, vector<4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @indices_by_variant(%a: vector<8xf16>, %b: vector<16xf16>, %c: vector<4xf32>, %x: vector<2xi16>) {
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%x : vector<2xi16>) : vector<8xf16>, vector<16xf16>, vector<4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @one_index_set(%a: vector<16xi8>, %b: vector<32xi8>, %c: vector<4xi32>, %x: i32) {
  %0 = amdgpu.sparse_mfma 16x16x128 %a * %b + %c sparse(%x : i32) : vector<16xi8>, vector<32xi8>, vector<4xi32>
  return
}

// -----
// ACCEPTED:
func.func @no_set_to_choose(%a: vector<16xi8>, %b: vector<32xi8>, %c: vector<4xi32>, %x: i32) {
  %0 = amdgpu.sparse_mfma 16x16x128 %a * %b + %c sparse(%x : i32) {abid = 1 : i32} : vector<16xi8>, vector<32xi8>, vector<4xi32>
  return
}

// -----
// ACCEPTED: 23
func.func @nibbles_in_wave64(%a: vector<8xi4>, %b: vector<8xi4>, %c: vector<4xi32>, %x: vector<4xi8>) {
  %0 = amdgpu.sparse_wmma 16x16x32 %a * %b + %c sparse(%x : vector<4xi8>) {wave64} : vector<8xi4>, vector<8xi4>, vector<4xi32>
  return
}

// -----
// ACCEPTED:
func.func @floats_into_integers(%a: vector<8xf16>, %b: vector<16xf16>, %c: vector<8xi32>, %x: vector<4xi8>) {
  %0 = amdgpu.sparse_wmma 16x16x32 %a * %b + %c sparse(%x : vector<4xi8>) : vector<8xf16>, vector<16xf16>, vector<8xi32>
  return
}

// -----
// ACCEPTED: 23
func.func @prefetch(%g: memref<8xf32, 1>, %i: i64) {
  amdgpu.global_prefetch %g[%i] NT_RT SE speculative : memref<8xf32, 1>
  return
}

// -----
// ACCEPTED:
func.func @hint_needs_speculation(%g: memref<8xf32, 1>, %i: i64) {
  amdgpu.global_prefetch %g[%i] NT_RT SE : memref<8xf32, 1>
  return
}

// -----
// ACCEPTED:
func.func @prefetch_without_a_space(%g: memref<8xf32>, %i: i64) {
  amdgpu.global_prefetch %g[%i] RT SE : memref<8xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @barrier(%b: memref<2x!amdgpu.ds_barrier_state, 3>, %i: index, %n: i32) {
  amdgpu.ds_barrier_init %b[%i], %n : memref<2x!amdgpu.ds_barrier_state, 3>, i32
  return
}

// -----
// ACCEPTED:
func.func @barrier_outside_lds(%b: memref<2x!amdgpu.ds_barrier_state>, %i: index, %n: i32) {
  amdgpu.ds_barrier_init %b[%i], %n : memref<2x!amdgpu.ds_barrier_state>, i32
  return
}

// -----
// ACCEPTED:
func.func @barrier_without_an_index(%b: memref<2x!amdgpu.ds_barrier_state, 3>, %i: index, %n: i32) {
  amdgpu.ds_barrier_init %b[], %n : memref<2x!amdgpu.ds_barrier_state, 3>, i32
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @cast_with_defaults(%m: memref<4xf32>) {
  %0 = amdgpu.fat_raw_buffer_cast %m : memref<4xf32> to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----
// ACCEPTED: 21
!from = memref<4xf32, strided<[1], offset: 2>>
func.func @strides_stay(%m: !from) {
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset : !from to memref<4xf32, strided<[1]>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----
// ACCEPTED: 22 23
!from = memref<4xf32, strided<[1], offset: 2>>
func.func @strides_go(%m: !from) {
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset : !from to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}
