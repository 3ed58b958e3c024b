// ACCEPTED:
func.func @f(%x0: f4E2M1FN) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f4E2M1FN to f4E2M1FN
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f4E2M1FN) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f4E2M1FN to f6E2M3FN
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f4E2M1FN) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f4E2M1FN to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f4E2M1FN) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rz>} : f4E2M1FN to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f4E2M1FN) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rn>, relu = true} : f4E2M1FN to bf16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f8E8M0FNU) {
  %r = nvgpu.extf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f8E8M0FNU to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f8E4M3FN) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f8E4M3FN to f4E2M1FN
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f8E4M3FN) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f8E4M3FN to f8E4M3FN
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: f16) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f16 to f4E2M1FN
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16, %x1: i32) {
  %r = nvgpu.truncf %x0, %x1 {rnd = #nvvm.fp_rnd_mode<rn>} : f16 to f4E2M1FN
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rs>} : f16 to f4E2M1FN
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rn>} : f16 to f8E8M0FNU
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rp>} : f32 to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f32) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rs>} : f32 to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f64) {
  %r = nvgpu.truncf %x0 {rnd = #nvvm.fp_rnd_mode<rz>} : f64 to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: f16) {
  %r = nvgpu.extf %x0 : f16 to vector<2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xf16>) {
  %r = nvgpu.extf %x0 : vector<2xf16> to vector<2x2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xf32>) {
  %r = nvgpu.rcp %x0 {rounding = #nvvm.fp_rnd_mode<none>} : vector<2xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%x0: vector<2xf32>) {
  %r = nvgpu.rcp %x0 {rounding = #nvvm.fp_rnd_mode<none>, approx = true, ftz = true} : vector<2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%x0: vector<2xf32>) {
  %r = nvgpu.rcp %x0 {rounding = #nvvm.fp_rnd_mode<rn>, approx = true, ftz = true} : vector<2xf32>
  return
}

// -----
// ACCEPTED: 20 21 22
func.func @f(%x0: vector<2xf32>) {
  %r = nvgpu.rcp %x0 {rounding = approx, ftz} : vector<2xf32>
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x0: memref<*xf16>, %x1: index, %x2: index) {
  %r = nvgpu.tma.create.descriptor %x0 box[%x1, %x2] : memref<*xf16>
    -> !nvgpu.tensormap.descriptor<tensor = memref<64x16xf16, 3>, swizzle = swizzle_32b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: memref<*xf16>, %x1: index, %x2: index) {
  %r = nvgpu.tma.create.descriptor %x0 box[%x1, %x2] : memref<*xf16>
    -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_32b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%x0: memref<8x2xf16, 3>, %x1: !nvgpu.tensormap.descriptor<tensor = memref<8x2xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>, %x2: index, %x3: index) {
  nvgpu.tma.async.store %x0 to %x1[%x2, %x3]
    : memref<8x2xf16, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8x2xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%x0: vector<4x2xf16>, %x1: vector<2x2xf16>, %x2: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%x0, %x1, %x2)
    {mmaShape = [16, 8, 16, 1]}
    : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%x0: vector<4x2x1xf16>, %x1: vector<2x2xf16>, %x2: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%x0, %x1, %x2)
    {mmaShape = [16, 8, 16]}
    : (vector<4x2x1xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}
