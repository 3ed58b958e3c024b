func.func @strided_source(%from: memref<8xf32, strided<[2]>>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{source memref most minor dim must have unit stride}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 : memref<8xf32, strided<[2]>> to memref<8xf32, 3>
  return
}

// -----

func.func @strided_destination(%from: memref<8xf32>, %i: index, %to: memref<8xf32, strided<[2]>, 3>) {
  // expected-error @below {{destination memref most minor dim must have unit stride}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 : memref<8xf32> to memref<8xf32, strided<[2]>, 3>
  return
}

// -----

func.func @copy_to_global(%from: memref<8xf32>, %i: index, %to: memref<8xf32>) {
  // expected-error @below {{destination memref must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @copy_changes_element(%from: memref<8xi32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{source and destination must have the same element type}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 : memref<8xi32> to memref<8xf32, 3>
  return
}

// -----

func.func @source_index_missing(%from: memref<8x8xf32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'nvgpu.device_async_copy' op expected 2 source indices, got 1}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 : memref<8x8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @destination_index_extra(%from: memref<8xf32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'nvgpu.device_async_copy' op expected 1 destination indices, got 2}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i, %i], 4 : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @copy_of_odd_size(%from: memref<8xf32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{Requested copy elements is 5 with width 32. But copy elements could be one of 1, 2, 4.}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 5 : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @short_copy_past_the_cache(%from: memref<8xf32>, %i: index, %to: memref<8xf32, 3>) {
  // expected-error @below {{'nvgpu.device_async_copy' op bypassL1 does not satify alignment for 'memref<8xf32, 3>' with destination element 2. Unset bypassL1, or set destination element to 4}}
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 2 {bypassL1} : memref<8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @load_from_global(%m: memref<64xf16>, %i: index) {
  // expected-error @below {{expected nvgpu.ldmatrix srcMemref must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16> -> vector<4x2xf16>
  return
}

// -----

func.func @load_doubles(%m: memref<64xf64, 3>, %i: index) {
  // expected-error @below {{nvgpu.ldmatrix works for 32b or lower}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf64, 3> -> vector<4x1xf64>
  return
}

// -----

func.func @transpose_bytes(%m: memref<64xi8, 3>, %i: index) {
  // expected-error @below {{nvgpu.ldmatrix transpose works only at 16b granularity}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = true, numTiles = 4 : i32} : memref<64xi8, 3> -> vector<4x4xi8>
  return
}

// -----

func.func @load_flat(%m: memref<64xf16, 3>, %i: index) {
  // expected-error @below {{results must be 2 dimensional vector}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<8xf16>
  return
}

// -----

func.func @overfull_register(%m: memref<64xf16, 3>, %i: index) {
  // expected-error @below {{expected vector register shape[1] = 2}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<4x4xf16>
  return
}

// -----

func.func @too_few_registers(%m: memref<64xf16, 3>, %i: index) {
  // expected-error @below {{expected vector register shape[0] and numTiles to match}}
  %0 = nvgpu.ldmatrix %m[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<2x2xf16>
  return
}

// -----

func.func @multiply_shorts(%a: vector<4x2xi16>, %b: vector<2x2xi16>, %c: vector<2x2xf32>) {
  // expected-error @below {{expected input data type (i4,i8,f16,bf16,tf32,f64) supported by nvgpu.mma.sync}}
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xi16>, vector<2x2xi16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @flat_fragment(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<4xf32>) {
  // expected-error @below {{matrixC must be 2 dimensional vector}}
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @fragment_too_small(%a: vector<4x2xf16>, %b: vector<1x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @below {{'nvgpu.mma.sync' op expected 128 warp-wide matrix B elements}}
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<1x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @halves_as_tf32(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @below {{'nvgpu.mma.sync' op expected tf32 tensor cores only for F32 operands}}
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16], tf32Enabled} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @fragment_misshapen(%a: vector<2x4xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  // expected-error @below {{'nvgpu.mma.sync' op expected matrix A to be shaped (4 x 2)}}
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<2x4xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @sparse_fragment_is_dense(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>, %kept: vector<2xi16>) {
  // expected-error @below {{'nvgpu.mma.sp.sync' op expected 256 warp-wide matrix A elements}}
  %0 = nvgpu.mma.sp.sync (%a, %b, %c) metadata (%kept) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @third_selector(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>, %kept: vector<2xi16>) {
  // expected-error @below {{'nvgpu.mma.sp.sync' op sparsity selector should be 0 or 1}}
  %0 = nvgpu.mma.sp.sync (%a, %b, %c) metadata (%kept) {mmaShape = [16, 8, 16], sparsitySelector = 2 : i32} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @sparse_doubles(%a: vector<1x1xf64>, %b: vector<1x1xf64>, %c: vector<1x2xf64>, %kept: vector<2xi16>) {
  // expected-error @below {{f64 is not supported for sparse mode}}
  %0 = nvgpu.mma.sp.sync (%a, %b, %c) metadata (%kept) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  return
}

// -----

func.func @six_box_sizes(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{Maximum 5 coordinates are supported.}}
  %0 = nvgpu.tma.create.descriptor %m box[%i, %i, %i, %i, %i, %i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @interleaved(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{Interleave options are not supported yet.}}
  %0 = nvgpu.tma.create.descriptor %m box[%i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = interleave_16b>
  return
}

// -----

func.func @tile_in_global(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{the tensor map descriptor has incorrect address space, it must be shared memory address space.}}
  %0 = nvgpu.tma.create.descriptor %m box[%i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @tile_of_unknown_size(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{the tensor map descriptor must be static shaped}}
  %0 = nvgpu.tma.create.descriptor %m box[%i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<?xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @tile_too_large(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{the tensor map descriptor must have dimensions between 1 and 256 but it is 512}}
  %0 = nvgpu.tma.create.descriptor %m box[%i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<512xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @row_is_not_the_swizzle(%m: memref<*xf32>, %i: index) {
  // expected-error @below {{the tensormap descriptor must have last dimension of 32 bytes but it is 64 bytes}}
  %0 = nvgpu.tma.create.descriptor %m box[%i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x16xf32, 3>, swizzle = swizzle_32b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @tile_of_other_elements(%tile: memref<8xi32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{the element type of tensor map descriptor and memref must be same}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<8xi32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @buffer_in_global(%tile: memref<8xf32>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{the destination memref has incorrect address space, it must be shared memory address space.}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<8xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @buffer_of_unknown_size(%tile: memref<?xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{the destination memref must be static shaped}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<?xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @buffer_of_other_rank(%tile: memref<1x8xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{the shape of tensor map descriptor and memref must have same rank}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<1x8xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @buffer_of_other_shape(%tile: memref<4xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{memref and tensor map shapes mismatch 'memref<8xf32, 3>' != 'memref<4xf32, 3>'}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<4xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @row_not_aligned(%tile: memref<6xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<6xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{the bytes in the last dimension of the tensor map must be a multiple of 16}}
  nvgpu.tma.async.store %tile to %map[%i] : memref<6xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<6xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @six_coordinates(%tile: memref<8xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{Maximum 5 coordinates are supported.}}
  nvgpu.tma.async.store %tile to %map[%i, %i, %i, %i, %i, %i] : memref<8xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @coordinate_extra(%tile: memref<8xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  // expected-error @below {{number of coordinates do not match with the rank of tensor descriptor map.}}
  nvgpu.tma.async.store %tile to %map[%i, %i] : memref<8xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @matrix_not_swizzled(%m: memref<64x64xf16, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>) {
  // expected-error @below {{supports only swizzle_128b is supported for the time being}}
  %0 = nvgpu.warpgroup.generate.descriptor %m, %map : memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
  return
}

// -----

func.func @transpose_only_a(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op supports non-transpose A (Row Major) and transpose B (Column Major) for the time being}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c {transposeA} : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @sum_changes_type(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op type of matrix C and matrix D must be the same}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>>
  return
}

// -----

func.func @flat_factor(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op has matrices A, B, C and D, they must be 2 dimensional}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @inner_sizes_differ(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op 2nd dim matrix-A (32)!= 1st dim matrix-B (16 )}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @rows_differ(%a: !nvgpu.warpgroup.descriptor<tensor = memref<128x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op 1st dim matrix-A ( 128 )!= 1st dim matrix-C ( 64 )}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<128x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @columns_differ(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x16xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op 2nd dim matrix-B ( 8 ) != 2nd dim matrix-C ( 16 )}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x16xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x16xf32>>
  return
}

// -----

func.func @mixed_factors(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xbf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op 'f32' += 'bf16' * 'f16', it is not supported.}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xbf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @odd_columns(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op has input type 'memref<16x12xf16, 3>' n is set to 12, it is not supported}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>>
  return
}

// -----

func.func @sum_of_bits(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xi1, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xi1, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xi32>>) {
  // expected-error @below {{'nvgpu.warpgroup.mma' op hit a limitation: 'i32' += 'i1' * 'i1', it is not supported yet}}
  %0 = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xi1, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xi1, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xi32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xi32>>
  return
}

// -----

func.func @store_halves(%sum: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>>, %m: memref<64x8xf16, 3>) {
  // expected-error @below {{'nvgpu.warpgroup.mma.store' op hit a limitation: only f32 results for the time being}}
  nvgpu.warpgroup.mma.store %sum, %m : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>> to memref<64x8xf16, 3>
  return
}

// -----

func.func @store_to_other_shape(%sum: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, %m: memref<64x16xf32, 3>) {
  // expected-error @below {{'nvgpu.warpgroup.mma.store' op results ['vector<64x8xf32>'][8] values. However, destination memref[64][16]  does not have same size as results}}
  nvgpu.warpgroup.mma.store %sum, %m : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> to memref<64x16xf32, 3>
  return
}

// -----

func.func @odd_rows() {
  // expected-error @below {{'nvgpu.warpgroup.mma.init.accumulator' op has type 'vector<96x8xf32>'. It does not fit into warp-group level (wgmma) matrix multiplication instruction (or not supported yet)}}
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<96x8xf32>>
  return
}

// -----

func.func @odd_integer_columns() {
  // expected-error @below {{'nvgpu.warpgroup.mma.init.accumulator' op has type 'vector<64x40xi8>'. It does not fit into warp-group level (wgmma) matrix multiplication instruction (or not supported yet)}}
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x40xi8>>
  return
}

// -----

func.func @exact_reciprocal(%x: vector<4xf32>) {
  // expected-error @below {{'nvgpu.rcp' op has a limitation. #nvgpu<rcp_rounding_mode rm> or non-ftz is not supported yet.}}
  %0 = nvgpu.rcp %x {rounding = rm, ftz} : vector<4xf32>
  return
}

// -----

// expected-error @below {{unknown  type `stream` in dialect `nvgpu`}}
func.func private @unknown_type(!nvgpu.stream)
