// TEXT-OF-MLIR-OPT: --convert-nvgpu-to-nvvm

func.func @halves(%m: memref<64x64xf16, 3>, %i: index, %c: vector<2x2xf32>, %h: vector<2x2xf16>) -> (vector<2x2xf32>, vector<2x2xf16>, vector<1x2xf16>) {
  %a = nvgpu.ldmatrix %m[%i, %i] {transpose = false, numTiles = 4 : i32} : memref<64x64xf16, 3> -> vector<4x2xf16>
  %b = nvgpu.ldmatrix %m[%i, %i] {transpose = true, numTiles = 2 : i32} : memref<64x64xf16, 3> -> vector<2x2xf16>
  %one = nvgpu.ldmatrix %m[%i, %i] {transpose = false, numTiles = 1 : i32} : memref<64x64xf16, 3> -> vector<1x2xf16>
  %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %e = nvgpu.mma.sync(%a, %b, %h) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return %d, %e, %one : vector<2x2xf32>, vector<2x2xf16>, vector<1x2xf16>
}

func.func @other_elements(%a: vector<4x4xi8>, %b: vector<2x4xi8>, %c: vector<2x2xi32>, %x: vector<1x1xf64>, %y: vector<1x2xf64>,
                          %p: vector<2x1xf32>, %q: vector<1x1xf32>, %r: vector<2x2xf32>) -> (vector<2x2xi32>, vector<1x2xf64>, vector<2x2xf32>) {
  %0 = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 32]} : (vector<4x4xi8>, vector<2x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  %1 = nvgpu.mma.sync(%x, %x, %y) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  %2 = nvgpu.mma.sync(%p, %q, %r) {mmaShape = [16, 8, 4], tf32Enabled} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  %3 = nvgpu.mma.sync(%p, %q, %2) {mmaShape = [16, 8, 4]} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  return %0, %1, %3 : vector<2x2xi32>, vector<1x2xf64>, vector<2x2xf32>
}

func.func @sparse(%a: vector<2x2xf16>, %i: vector<4x4xi8>, %c: vector<2x2xi32>, %meta: vector<2xi16>) -> (vector<2x2xf16>, vector<2x2xi32>) {
  %0 = nvgpu.mma.sp.sync(%a, %a, %a) metadata(%meta) {mmaShape = [16, 8, 16], sparsitySelector = 1 : i32} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  %1 = nvgpu.mma.sp.sync(%i, %i, %c) metadata(%meta) {mmaShape = [16, 8, 64]} : (vector<4x4xi8>, vector<4x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  return %0, %1 : vector<2x2xf16>, vector<2x2xi32>
}

func.func @reciprocal(%x: vector<2x3xf32>) -> vector<2x3xf32> {
  %0 = nvgpu.rcp %x {rounding = approx, ftz} : vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
