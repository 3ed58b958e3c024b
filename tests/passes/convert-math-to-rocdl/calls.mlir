// TEXT-OF-MLIR-OPT: --convert-math-to-rocdl
// TEXT-OF-MLIR-OPT: --convert-math-to-rocdl=chipset=gfx942

func.func @mixed(%x: f32, %b: bf16, %v: vector<2xf64>) -> (f32, bf16, vector<2xf64>) {
  %0 = math.exp %x : f32
  %1 = math.clampf %0 to [%x, %x] fastmath<nnan> : f32
  %2 = math.erf %b : bf16
  %3 = math.log %v : vector<2xf64>
  return %1, %2, %3 : f32, bf16, vector<2xf64>
}
