// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx942
// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx950

func.func @floats(%a: vector<4xbf16>, %b: vector<8xbf16>, %sum: vector<4xf32>, %at: vector<4xi8>) -> vector<4xf32> {
  %r = amdgpu.sparse_mfma 16x16x32 %a * %b + %sum sparse(%at : vector<4xi8>) {abid = 1 : i32} : vector<4xbf16>, vector<8xbf16>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @bytes(%a: vector<8xi8>, %b: vector<16xi8>, %sum: vector<4xi32>, %at: vector<2xi16>) -> vector<4xi32> {
  %r = amdgpu.sparse_mfma 16x16x64 %a * %b + %sum sparse(%at : vector<2xi16>) : vector<8xi8>, vector<16xi8>, vector<4xi32>
  return %r : vector<4xi32>
}
