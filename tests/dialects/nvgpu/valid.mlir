func.func @copy_past_the_cache(%from: memref<8xf32>, %i: index, %to: memref<8xf32, #gpu.address_space<workgroup>>) {
  %0 = nvgpu.device_async_copy %from[%i], %to[%i], 4 {bypassL1} : memref<8xf32> to memref<8xf32, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @load_transposed(%m: memref<64xf16, 3>, %i: index) {
  %0 = nvgpu.ldmatrix %m[%i] {transpose = true, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<4x2xf16>
  return
}

// -----

func.func @multiply_halves(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @multiply_doubles(%a: vector<1x1xf64>, %b: vector<1x1xf64>, %c: vector<1x2xf64>) {
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  return
}

// -----

func.func @multiply_tf32(%a: vector<2x1xf32>, %b: vector<1x1xf32>, %c: vector<2x2xf32>) {
  %0 = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 4], tf32Enabled} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @multiply_sparse_bytes(%a: vector<4x4xi8>, %b: vector<4x4xi8>, %c: vector<2x2xi32>, %kept: vector<2xi16>) {
  %0 = nvgpu.mma.sp.sync (%a, %b, %c) metadata (%kept) {mmaShape = [16, 8, 64], sparsitySelector = 1 : i32} : (vector<4x4xi8>, vector<4x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  return
}

// -----

func.func @describe_swizzled_tile(%m: memref<*xf32>, %i: index) {
  %0 = nvgpu.tma.create.descriptor %m box[%i, %i] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x16xf32, 3>, swizzle = swizzle_64b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @store_tile(%tile: memref<8xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %i: index) {
  nvgpu.tma.async.store %tile to %map[%i] : memref<8xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @describe_matrix(%m: memref<64x64xf16, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>) {
  %0 = nvgpu.warpgroup.generate.descriptor %m, %map : memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none> -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
  return
}

// -----

func.func @start_sum() {
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<128x24xf32>>
  return
}

// -----

func.func @multiply_in_warpgroup(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %0 = nvgpu.warpgroup.mma %a, %b, %c {transposeB} : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @store_sum(%sum: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, %m: memref<64x8xf32, 3>) {
  nvgpu.warpgroup.mma.store %sum, %m : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> to memref<64x8xf32, 3>
  return
}

// -----

func.func @reciprocal(%x: vector<4xf32>) {
  %0 = nvgpu.rcp %x {rounding = approx, ftz} : vector<4xf32>
  return
}
