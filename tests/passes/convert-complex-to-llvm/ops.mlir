// TEXT-OF-MLIR-OPT: --convert-complex-to-llvm
// TEXT-OF-MLIR-OPT: --convert-complex-to-llvm=complex-range=improved

func.func @arithmetic(%a: complex<f32>, %b: complex<f32>)
    -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32) {
  %0 = complex.add %a, %b fastmath<contract> : complex<f32>
  %1 = complex.sub %a, %b fastmath<contract> : complex<f32>
  %2 = complex.mul %a, %b fastmath<contract> : complex<f32>
  %3 = complex.div %a, %b fastmath<contract> : complex<f32>
  %4 = complex.abs %a : complex<f32>
  return %0, %1, %2, %3, %4 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32
}

func.func @parts(%a: complex<f32>) -> (f32, f32, complex<f32>, complex<f32>) {
  %0 = complex.re %a : complex<f32>
  %1 = complex.im %a : complex<f32>
  %2 = complex.create %1, %0 : complex<f32>
  %3 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  return %0, %1, %2, %3 : f32, f32, complex<f32>, complex<f32>
}

func.func @folds(%a: complex<f32>, %b: complex<f32>)
    -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %sum = complex.add %a, %b : complex<f32>
  %re = complex.re %a : complex<f32>
  %im = complex.im %a : complex<f32>
  %0 = complex.mul %a, %one : complex<f32>
  %1 = complex.div %a, %one : complex<f32>
  %2 = complex.sub %sum, %b : complex<f32>
  %3 = complex.create %re, %im : complex<f32>
  return %0, %1, %2, %3 : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}
