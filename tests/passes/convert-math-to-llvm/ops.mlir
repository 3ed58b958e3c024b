// TEXT-OF-MLIR-OPT: --convert-math-to-llvm
// TEXT-OF-MLIR-OPT: --convert-math-to-llvm=approximate-log1p=false

func.func @unary(%x: f32)
    -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %0 = math.absf %x : f32
  %1 = math.acos %x : f32
  %2 = math.asin %x : f32
  %3 = math.atan %x : f32
  %4 = math.cos %x : f32
  %5 = math.cosh %x : f32
  %6 = math.sin %x : f32
  %7 = math.sinh %x : f32
  %8 = math.tan %x : f32
  %9 = math.tanh %x : f32
  %10 = math.exp %x : f32
  %11 = math.exp2 %x : f32
  %12 = math.log %x : f32
  %13 = math.log2 %x : f32
  %14 = math.log10 %x : f32
  %15 = math.sqrt %x : f32
  %16 = math.ceil %x : f32
  %17 = math.floor %x : f32
  %18 = math.round %x : f32
  %19 = math.roundeven %x : f32
  %20 = math.trunc %x : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20
      : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @several_operands(%x: f32, %y: f32, %n: i32) -> (f32, f32, f32, f32, f32, f32, f32, i1, i1) {
  %0 = math.atan2 %x, %y : f32
  %1 = math.copysign %x, %y : f32
  %2 = math.powf %x, %y : f32
  %3 = math.fma %x, %y, %x fastmath<fast> : f32
  %4 = math.fpowi %x, %n : f32, i32
  %5:2 = math.sincos %x : f32
  %6 = math.isnan %x : f32
  %7 = math.isfinite %x : f32
  return %0, %1, %2, %3, %4, %5#0, %5#1, %6, %7 : f32, f32, f32, f32, f32, f32, f32, i1, i1
}

func.func @integers(%v: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %0 = math.ctlz %v : vector<4xi32>
  %1 = math.cttz %v : vector<4xi32>
  %2 = math.ctpop %v : vector<4xi32>
  %3 = math.absi %v : vector<4xi32>
  return %0, %1, %2, %3 : vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>
}

func.func @expansions(%x: f16, %rows: vector<2x3xf32>)
    -> (f16, f16, f16, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>) {
  %0 = math.expm1 %x fastmath<afn> : f16
  %1 = math.log1p %x fastmath<afn> : f16
  %2 = math.rsqrt %x fastmath<afn> : f16
  %3 = math.expm1 %rows fastmath<afn> : vector<2x3xf32>
  %4 = math.log1p %rows fastmath<afn> : vector<2x3xf32>
  %5 = math.rsqrt %rows : vector<2x3xf32>
  %6 = math.sqrt %rows : vector<2x3xf32>
  return %0, %1, %2, %3, %4, %5, %6
      : f16, f16, f16, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>
}

func.func @left_alone(%x: f32) -> (f32, i1) {
  %0 = math.erf %x : f32
  %1 = math.isinf %x : f32
  return %0, %1 : f32, i1
}

func.func @folds() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f16, f16, i16, i16, i16, i16, i16, f32, i1) {
  %x = arith.constant 2.5 : f32
  %y = arith.constant -2.5 : f32
  %h = arith.constant 2.5 : f16
  %n = arith.constant -40 : i16
  %k = arith.constant 3 : i16
  %0 = math.sqrt %x : f32
  %1 = math.log2 %x : f32
  %2 = math.exp %x : f32
  %3 = math.round %x : f32
  %4 = math.roundeven %x : f32
  %5 = math.sqrt %y : f32
  %6 = math.absf %y : f32
  %7 = math.ceil %y : f32
  %8 = math.trunc %y : f32
  %9 = math.sqrt %h : f16
  %10 = math.floor %h : f16
  %11 = math.ctlz %n : i16
  %12 = math.cttz %n : i16
  %13 = math.ctpop %n : i16
  %14 = math.absi %n : i16
  %15 = math.ipowi %n, %k : i16
  %16 = math.copysign %x, %y : f32
  %17 = math.isnormal %x : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17
      : f32, f32, f32, f32, f32, f32, f32, f32, f32, f16, f16, i16, i16, i16, i16, i16, f32, i1
}
