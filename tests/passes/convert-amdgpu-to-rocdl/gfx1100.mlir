// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx1100

func.func @products(%b: vector<16xbf16>, %i: vector<16xi8>, %q: vector<16xi4>, %sum: vector<8xi32>)
    -> (vector<16xbf16>, vector<8xi32>, vector<8xi32>) {
  %c = amdgpu.wmma 16x16x16 %b * %b + %b {subwordOffset = 1 : i32} : vector<16xbf16>, vector<16xbf16>, vector<16xbf16>
  %d = amdgpu.wmma 16x16x16 %i * %i + %sum {unsignedA, clamp} : vector<16xi8>, vector<16xi8>, vector<8xi32>
  %e = amdgpu.wmma 16x16x16 %q * %q + %sum : vector<16xi4>, vector<16xi4>, vector<8xi32>
  return %c, %d, %e : vector<16xbf16>, vector<8xi32>, vector<8xi32>
}
