func.func @two_sizes(%a: f32, %b: f32, %c: vector<4xf32>) {
  // expected-error @below {{custom op 'amdgpu.mfma' expected 3 dimensions in MNK dimension list}}
  %0 = amdgpu.mfma 16x16 %a * %b + %c blgp = none : f32, f32, vector<4xf32>
  return
}

// -----

func.func @sources_differ(%a: f32, %b: i32, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op expected both non-small-float source operand types to match exactly}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c blgp = none : f32, i32, vector<4xf32>
  return
}

// -----

func.func @one_small_float(%a: vector<8xf8E5M2>, %b: vector<8xi8>, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op expected both source operands to have small-float elements if one does}}
  %0 = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : vector<8xf8E5M2>, vector<8xi8>, vector<4xf32>
  return
}

// -----

func.func @small_floats_of_two_lengths(%a: vector<8xf8E5M2>, %b: vector<32xf8E5M2>, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op expected both small-float source vectors to have the same length}}
  %0 = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : vector<8xf8E5M2>, vector<32xf8E5M2>, vector<4xf32>
  return
}

// -----

func.func @packed_source_too_long(%a: i32, %b: i32, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op expected 1 source values for this operation but got 4}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c blgp = none : i32, i32, vector<4xf32>
  return
}

// -----

func.func @result_too_long(%a: f32, %b: f32, %c: vector<16xf32>) {
  // expected-error @below {{'amdgpu.mfma' op expected 4 result values for this operation but got 16}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c blgp = none : f32, f32, vector<16xf32>
  return
}

// -----

func.func @doubles_permute_b(%a: f64, %b: f64, %c: vector<4xf64>) {
  // expected-error @below {{'amdgpu.mfma' op double-precision ops do not support permuting lanes of B}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c blgp = bcast_first_32 : f64, f64, vector<4xf64>
  return
}

// -----

func.func @doubles_permute_a(%a: f64, %b: f64, %c: vector<4xf64>) {
  // expected-error @below {{'amdgpu.mfma' op double-precision ops do not support permuting lanes of A}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c {cbsz = 1 : i32} blgp = none : f64, f64, vector<4xf64>
  return
}

// -----

func.func @block_out_of_range(%a: f32, %b: f32, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op block ID for permuting A (abid) must be below 2 ** cbsz}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c {cbsz = 1 : i32, abid = 2 : i32} blgp = none : f32, f32, vector<4xf32>
  return
}

// -----

func.func @negate_singles(%a: f32, %b: f32, %c: vector<4xf32>) {
  // expected-error @below {{'amdgpu.mfma' op negation flags only available for double-precision operations}}
  %0 = amdgpu.mfma 16x16x4 %a * %b + %c {negateC} blgp = none : f32, f32, vector<4xf32>
  return
}

// -----

func.func @dense_not_double(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected dense source operand to have exactly double the number of elements of the sparse source operand}}
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<4xi8>) : vector<8xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @sparse_elements_differ(%a: vector<4xbf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected source operands to have the same element type}}
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<4xi8>) : vector<4xbf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @fifth_index_set(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op ABID must be between 0 and 3 for 16-bit source data}}
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<4xi8>) {abid = 4 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @third_index_set(%a: vector<8xi8>, %b: vector<16xi8>, %c: vector<4xi32>, %kept: vector<2xi16>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op ABID must be 0 or 1 for 8-bit source data}}
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%kept : vector<2xi16>) {abid = 2 : i32} : vector<8xi8>, vector<16xi8>, vector<4xi32>
  return
}

// -----

func.func @wide_indices(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<2xi16>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected vector<4xi8> sparse indices for 16-bit source data, but got 'vector<2xi16>'}}
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<2xi16>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @narrow_indices(%a: vector<8xi8>, %b: vector<16xi8>, %c: vector<4xi32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected vector<2xi16> sparse indices for 8-bit source data, but got 'vector<4xi8>'}}
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%kept : vector<4xi8>) : vector<8xi8>, vector<16xi8>, vector<4xi32>
  return
}

// -----

func.func @sparse_source_too_short(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected 16 source values for this operation but got 8}}
  %0 = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%kept : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @sparse_result_too_long(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<16xf32>, %kept: vector<4xi8>) {
  // expected-error @below {{'amdgpu.sparse_mfma' op expected 4 result values for this operation but got 16}}
  %0 = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%kept : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<16xf32>
  return
}

// -----

func.func @lengths_differ(%a: vector<8xf16>, %b: vector<16xf16>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.wmma' op source vectors have different lengths: 'vector<8xf16>' vs. 'vector<16xf16>'}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xf16>, vector<16xf16>, vector<8xf32>
  return
}

// -----

func.func @integers_to_floats(%a: vector<8xi8>, %b: vector<8xi8>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.wmma' op expected float sources with float destination}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xi8>, vector<8xi8>, vector<8xf32>
  return
}

// -----

func.func @floats_to_integers(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<8xi32>) {
  // expected-error @below {{'amdgpu.wmma' op expected int sources with int destination}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xf16>, vector<8xf16>, vector<8xi32>
  return
}

// -----

func.func @elements_differ(%a: vector<8xf16>, %b: vector<8xbf16>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.wmma' op source element types must match (except for fp8/bf8) but have 'vector<8xf16>' and 'vector<8xbf16>'}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c : vector<8xf16>, vector<8xbf16>, vector<8xf32>
  return
}

// -----

func.func @clamp_floats(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.wmma' op clamp flag is not supported for float types}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c {clamp} : vector<8xf16>, vector<8xf16>, vector<8xf32>
  return
}

// -----

func.func @unsigned_floats(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.wmma' op unsigned flags are not supported for float types}}
  %0 = amdgpu.wmma 16x16x16 %a * %b + %c {unsignedB} : vector<8xf16>, vector<8xf16>, vector<8xf32>
  return
}

// -----

func.func @scaled_result_too_long(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf8E5M2>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf8E5M2>, %c: vector<16xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op expected output vector of length 8 but got 16}}
  %0 = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<16xf32>
  return
}

// -----

func.func @tall_bytes(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf8E5M2>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf8E5M2>, %c: vector<16xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op 32x16x128 only supports fp4 element types}}
  %0 = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<16xf32>
  return
}

// -----

func.func @scaled_a_too_short(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<16xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op for 32x16x128, sourceA must have 128 elements but got 64}}
  %0 = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<16xf32>
  return
}

// -----

func.func @scaled_b_too_long(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<128xf4E2M1FN>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op for 16x16x128, sourceB must have 64 elements but got 128}}
  %0 = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<128xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @tall_from_upper_lanes(%sa: vector<4xf8E8M0FNU>, %a: vector<128xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<16xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op for 32x16x128, a_first_scale_lane must be 0}}
  %0 = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 16 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<128xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<16xf32>
  return
}

// -----

func.func @nibbles_with_mixed_scales(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf4E2M1FN>, %sb: vector<4xf8E4M3FN>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  // expected-error @below {{'amdgpu.scaled_wmma' op invalid combination of matrix and scale types: sourceA='f4E2M1FN', scaleA='f8E8M0FNU', sourceB='f4E2M1FN', scaleB='f8E4M3FN'}}
  %0 = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c
    {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @nibble_scale_in_small_block(%x: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{'amdgpu.scaled_ext_packed_matrix' op blockSize of 16 can only have firstScaleByte be 0 or 1 for f4 and f6.}}
  %0 = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(0) firstScaleByte(2) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return
}

// -----

func.func @nibble_scale_in_large_block(%x: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{'amdgpu.scaled_ext_packed_matrix' op blockSize of 32 can only have firstScaleByte be 0 or 2 for f4 and f6.}}
  %0 = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(1) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return
}

// -----

func.func @byte_scale_in_small_block(%x: vector<8xf8E5M2>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{'amdgpu.scaled_ext_packed_matrix' op blockSize of 16 can only have (firstScaleLane, firstScaleByte) be (0, 0) or (16, 2) for f8.}}
  %0 = amdgpu.scaled_ext_packed_matrix %x scale(%s) blockSize(16) firstScaleLane(16) firstScaleByte(0) : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf32>
  return
}

// -----

func.func @existing_of_another_type(%x: f32, %seed: i32, %word: vector<4xf8E5M2>) {
  // expected-error @below {{'amdgpu.packed_stoch_round_fp8' op existing values must have same type as result}}
  %0 = amdgpu.packed_stoch_round_fp8 %x + %seed into %word[0] : f32 to vector<4xf8E4M3FN> into vector<4xf8E5M2>
  return
}

// -----

func.func @too_wide(%x: i128) {
  // expected-error @below {{'amdgpu.dpp' op integer and floating point types larger than 64 bits are not supported}}
  %0 = amdgpu.dpp %x %x row_mirror : i128
  return
}

// -----

func.func @three_lanes(%x: f32) {
  // expected-error @below {{'amdgpu.dpp' op quad_perm attribute must have exactly 4 elements}}
  %0 = amdgpu.dpp %x %x quad_perm([0 : i32, 1 : i32, 2 : i32]) : f32
  return
}

// -----

func.func @fifth_lane(%x: f32) {
  // expected-error @below {{'amdgpu.dpp' op Each element of quad_perm must be in the range [0, 3]}}
  %0 = amdgpu.dpp %x %x quad_perm([0 : i32, 1 : i32, 2 : i32, 4 : i32]) : f32
  return
}

// -----

func.func @no_distance(%x: f32) {
  // expected-error @below {{'amdgpu.dpp' op Attribute 'row_ror' value not specified}}
  %0 = amdgpu.dpp %x %x row_ror : f32
  return
}

// -----

func.func @zero_distance(%x: f32) {
  // expected-error @below {{'amdgpu.dpp' op Attribute value must be between 1 and 15}}
  %0 = amdgpu.dpp %x %x row_shr(0 : i32) : f32
  return
}

// -----

func.func @needless_distance(%x: f32) {
  // expected-error @below {{'amdgpu.dpp' op Expected unit attribute for permArgument, but found non-trivial argument}}
  %0 = amdgpu.dpp %x %x wave_shl(1 : i32) : f32
  return
}

// -----

func.func @swap_eights(%x: f32) {
  // expected-error @below {{'amdgpu.permlane_swap' op row_length attribute must either be 16 or 32.}}
  %0 = amdgpu.permlane_swap %x 8 : f32
  return
}

// -----

func.func @gather_to_strided(%from: memref<8xf32>, %i: index, %to: memref<8xf32, strided<[2]>, 3>) {
  // expected-error @below {{'amdgpu.gather_to_lds' op destination type inner most dim must be contiguous}}
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<8xf32>, memref<8xf32, strided<[2]>, 3>
  return
}

// -----

func.func @gather_changes_element(%from: memref<8xi32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'amdgpu.gather_to_lds' op source and destination element types must match}}
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<8xi32>, memref<8xf32, 3>
  return
}

// -----

func.func @gather_pairs(%from: memref<8xf32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'amdgpu.gather_to_lds' op Transfering type size must be 8, 16, 32, 96 or 128 bits}}
  amdgpu.gather_to_lds %from[%i], %to[%i] : vector<2xf32>, memref<8xf32>, memref<8xf32, 3>
  return
}

// -----

func.func @gather_from_lds(%from: memref<8xf32, 3>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'amdgpu.gather_to_lds' op source memory address space must be global or fat raw buffer}}
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<8xf32, 3>, memref<8xf32, 3>
  return
}

// -----

func.func @gather_to_global(%from: memref<8xf32>, %i: index, %to: memref<8xf32>) {
  // expected-error @below {{'amdgpu.gather_to_lds' op destination memory address space must be Workgroup}}
  amdgpu.gather_to_lds %from[%i], %to[%i] : f32, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @transpose_from_global(%m: memref<8xf16>, %i: index) {
  // expected-error @below {{'amdgpu.transpose_load' op source memory address space must be Workgroup}}
  %0 = amdgpu.transpose_load %m[%i] : memref<8xf16> -> vector<4xf16>
  return
}

// -----

func.func @transpose_singles(%m: memref<8xf32, 3>, %i: index) {
  // expected-error @below {{'amdgpu.transpose_load' op Unsupported element type size for transpose load: 32 bits}}
  %0 = amdgpu.transpose_load %m[%i] : memref<8xf32, 3> -> vector<4xf32>
  return
}

// -----

func.func @transpose_too_many(%m: memref<8xf16, 3>, %i: index) {
  // expected-error @below {{'amdgpu.transpose_load' op Transferring type size mismatch: expected num of elements: 4}}
  %0 = amdgpu.transpose_load %m[%i] : memref<8xf16, 3> -> vector<8xf16>
  return
}

// -----

func.func @raw_from_lds(%m: memref<8xf32, 3>, %i: i32) {
  // expected-error @below {{'amdgpu.raw_buffer_load' op Buffer ops must operate on a memref in global memory}}
  %0 = amdgpu.raw_buffer_load %m[%i] : memref<8xf32, 3>, i32 -> f32
  return
}

// -----

func.func @raw_index_missing(%m: memref<8x8xf32>, %i: i32) {
  // expected-error @below {{'amdgpu.raw_buffer_load' op Expected 2 indices to memref}}
  %0 = amdgpu.raw_buffer_load %m[%i] : memref<8x8xf32>, i32 -> f32
  return
}

// -----

func.func @cast_loses_offset(%m: memref<8xf32, strided<[1], offset: 4>>) {
  // expected-error @below {{'amdgpu.fat_raw_buffer_cast' op expected result type to be 'memref<8xf32, strided<[1], offset: 4>, #amdgpu.address_space<fat_raw_buffer>>' but got 'memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>'}}
  %0 = amdgpu.fat_raw_buffer_cast %m : memref<8xf32, strided<[1], offset: 4>> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @reset_offset_of_map(%m: memref<8xf32, affine_map<(i) -> (i + 1)>>) {
  // expected-error @below {{'amdgpu.fat_raw_buffer_cast' op source type 'memref<8xf32, affine_map<(d0) -> (d0 + 1)>>' can't have its offset reset}}
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<8xf32, affine_map<(i) -> (i + 1)>> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @lds_is_global(%global: memref<8xf32>, %i: index, %lds: memref<8xf32>) {
  // expected-error @below {{'amdgpu.make_dma_base' op lds memref must have workgroup address space attribute.}}
  %0 = amdgpu.make_dma_base %global[%i], %lds[%i] : memref<8xf32>, memref<8xf32> -> !amdgpu.tdm_base<f32>
  return
}

// -----

func.func @global_is_lds(%global: memref<8xf32, 3>, %i: index, %lds: memref<8xf32, 3>) {
  // expected-error @below {{'amdgpu.make_dma_base' op global memref must have global address space attribute.}}
  %0 = amdgpu.make_dma_base %global[%i], %lds[%i] : memref<8xf32, 3>, memref<8xf32, 3> -> !amdgpu.tdm_base<f32>
  return
}

// -----

func.func @base_of_nibbles(%global: memref<8xi4>, %i: index, %lds: memref<8xi4, 3>) {
  // expected-error @below {{'amdgpu.make_dma_base' op element type must be 1, 2, 4, or 8 bytes long but type was 4 bits long.}}
  %0 = amdgpu.make_dma_base %global[%i], %lds[%i] : memref<8xi4>, memref<8xi4, 3> -> !amdgpu.tdm_base<i4>
  return
}

// -----

// expected-error @below {{element type must be 1, 2, 4, or 8 bytes wide but type 'i4' is 0 bytes wide.}}
func.func private @gather_nibbles(!amdgpu.tdm_gather_base<i4, i16>)

// -----

// expected-error @below {{index type must be i16 or i32 but index type is 'i64'.}}
func.func private @gather_by_long_index(!amdgpu.tdm_gather_base<f32, i64>)

// -----

// expected-error @below {{unknown  type `stream` in dialect `amdgpu`}}
func.func private @unknown_type(!amdgpu.stream)

// -----

func.func @no_strides(%base: !amdgpu.tdm_base<f32>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op strides must not be empty.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [] sharedSize [4, 4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @inner_stride(%base: !amdgpu.tdm_base<f32>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op strides for the innermost dimension must be 1.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [8, 2] sharedSize [4, 4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @six_dimensions(%base: !amdgpu.tdm_base<f32>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op tensor and tile must be at most of rank 5.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [1, 1, 1, 1, 1, 1] globalStride [8, 1] sharedSize [4, 4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @stride_missing(%base: !amdgpu.tdm_base<f32>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op strides and sizes must have same rank.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [1] sharedSize [4, 4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @tile_size_missing(%base: !amdgpu.tdm_base<f32>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op tensor must have same rank as tile.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [8, 1] sharedSize [4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @describe_nibbles(%base: !amdgpu.tdm_base<i4>) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op element type width must be 1, 2, 4 or 8 bytes, but was 4 bits long}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [8, 1] sharedSize [4, 4] : !amdgpu.tdm_base<i4> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @barrier_in_global(%base: !amdgpu.tdm_base<f32>, %barrier: memref<1xi64>, %i: index) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op atomic barrier address must be in LDS.}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [8, 8] globalStride [8, 1] sharedSize [4, 4] atomicBarrier(%barrier[%i] : memref<1xi64>) : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @timeout_without_mask(%base: !amdgpu.tdm_base<f32>, %early: i1) {
  // expected-error @below {{'amdgpu.make_dma_descriptor' op early timeout does not apply when workgroup_mask is not set.}}
  %0 = "amdgpu.make_dma_descriptor"(%base, %early) <{
    global_static_sizes = array<i64: 8>, global_static_strides = array<i64: 1>, shared_static_sizes = array<i64: 8>,
    operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_base<f32>, i1) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @gather_three_dimensions(%base: !amdgpu.tdm_gather_base<f32, i16>, %rows: vector<4xi16>) {
  // expected-error @below {{'amdgpu.make_gather_dma_descriptor' op tensor and tile must be at most of rank two in gather mode.}}
  %0 = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [2, 2, 2] globalStride [4, 2, 1] sharedSize [2, 2, 2] : !amdgpu.tdm_gather_base<f32, i16>, vector<4xi16> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @rows_of_another_type(%base: !amdgpu.tdm_gather_base<f32, i16>, %rows: vector<4xi32>) {
  // expected-error @below {{'amdgpu.make_gather_dma_descriptor' op indices' element type must match base's element type.}}
  %0 = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [8, 8] globalStride [8, 1] sharedSize [8, 8] : !amdgpu.tdm_gather_base<f32, i16>, vector<4xi32> -> !amdgpu.tdm_descriptor
  return
}
