// TEXT-OF-MLIR-OPT: --convert-spirv-to-llvm

spirv.func @integers(%a: i32, %b: i32, %s: si32, %p: i1, %q: i1) "None" {
  %0 = spirv.IAdd %a, %b : i32
  "test.use"(%0) : (i32) -> ()
  %1 = spirv.ISub %a, %b : i32
  "test.use"(%1) : (i32) -> ()
  %2 = spirv.IMul %a, %b : i32
  "test.use"(%2) : (i32) -> ()
  %3 = spirv.SDiv %a, %b : i32
  "test.use"(%3) : (i32) -> ()
  %4 = spirv.UDiv %a, %b : i32
  "test.use"(%4) : (i32) -> ()
  %5 = spirv.SRem %a, %b : i32
  "test.use"(%5) : (i32) -> ()
  %6 = spirv.UMod %a, %b : i32
  "test.use"(%6) : (i32) -> ()
  %7 = spirv.BitwiseAnd %a, %b : i32
  "test.use"(%7) : (i32) -> ()
  %8 = spirv.BitwiseOr %a, %b : i32
  "test.use"(%8) : (i32) -> ()
  %9 = spirv.BitwiseXor %a, %b : i32
  "test.use"(%9) : (i32) -> ()
  %10 = spirv.GL.SMax %a, %b : i32
  "test.use"(%10) : (i32) -> ()
  %11 = spirv.GL.SMin %a, %b : i32
  "test.use"(%11) : (i32) -> ()
  %12 = spirv.Not %a : i32
  "test.use"(%12) : (i32) -> ()
  %13 = spirv.BitCount %a : i32
  "test.use"(%13) : (i32) -> ()
  %14 = spirv.BitReverse %a : i32
  "test.use"(%14) : (i32) -> ()
  %15 = spirv.IAdd %s, %s {no_signed_wrap} : si32
  "test.use"(%15) : (si32) -> ()
  %16 = spirv.Select %p, %a, %b : i1, i32
  "test.use"(%16) : (i32) -> ()
  %17 = spirv.LogicalNot %p : i1
  "test.use"(%17) : (i1) -> ()
  %18 = spirv.LogicalAnd %p, %q : i1
  "test.use"(%18) : (i1) -> ()
  %19 = spirv.LogicalOr %p, %q : i1
  "test.use"(%19) : (i1) -> ()
  %20 = spirv.LogicalEqual %p, %q : i1
  "test.use"(%20) : (i1) -> ()
  %21 = spirv.LogicalNotEqual %p, %q : i1
  "test.use"(%21) : (i1) -> ()
  spirv.Return
}

spirv.func @floats(%x: vector<2xf32>, %y: vector<2xf32>) "None" {
  %0 = spirv.FAdd %x, %y : vector<2xf32>
  "test.use"(%0) : (vector<2xf32>) -> ()
  %1 = spirv.FSub %x, %y : vector<2xf32>
  "test.use"(%1) : (vector<2xf32>) -> ()
  %2 = spirv.FMul %x, %y : vector<2xf32>
  "test.use"(%2) : (vector<2xf32>) -> ()
  %3 = spirv.FDiv %x, %y : vector<2xf32>
  "test.use"(%3) : (vector<2xf32>) -> ()
  %4 = spirv.FRem %x, %y : vector<2xf32>
  "test.use"(%4) : (vector<2xf32>) -> ()
  %5 = spirv.GL.FMax %x, %y : vector<2xf32>
  "test.use"(%5) : (vector<2xf32>) -> ()
  %6 = spirv.GL.FMin %x, %y : vector<2xf32>
  "test.use"(%6) : (vector<2xf32>) -> ()
  %7 = spirv.FNegate %x : vector<2xf32>
  "test.use"(%7) : (vector<2xf32>) -> ()
  %8 = spirv.GL.Ceil %x : vector<2xf32>
  "test.use"(%8) : (vector<2xf32>) -> ()
  %9 = spirv.GL.Floor %x : vector<2xf32>
  "test.use"(%9) : (vector<2xf32>) -> ()
  %10 = spirv.GL.Cos %x : vector<2xf32>
  "test.use"(%10) : (vector<2xf32>) -> ()
  %11 = spirv.GL.Sin %x : vector<2xf32>
  "test.use"(%11) : (vector<2xf32>) -> ()
  %12 = spirv.GL.Tan %x : vector<2xf32>
  "test.use"(%12) : (vector<2xf32>) -> ()
  %13 = spirv.GL.Tanh %x : vector<2xf32>
  "test.use"(%13) : (vector<2xf32>) -> ()
  %14 = spirv.GL.Exp %x : vector<2xf32>
  "test.use"(%14) : (vector<2xf32>) -> ()
  %15 = spirv.GL.Log %x : vector<2xf32>
  "test.use"(%15) : (vector<2xf32>) -> ()
  %16 = spirv.GL.FAbs %x : vector<2xf32>
  "test.use"(%16) : (vector<2xf32>) -> ()
  %17 = spirv.GL.Sqrt %x : vector<2xf32>
  "test.use"(%17) : (vector<2xf32>) -> ()
  %18 = spirv.GL.InverseSqrt %x : vector<2xf32>
  "test.use"(%18) : (vector<2xf32>) -> ()
  spirv.Return
}

spirv.func @comparisons(%a: i32, %b: i32, %x: f32, %y: f32) "None" {
  %0 = spirv.IEqual %a, %b : i32
  "test.use"(%0) : (i1) -> ()
  %1 = spirv.INotEqual %a, %b : i32
  "test.use"(%1) : (i1) -> ()
  %2 = spirv.SLessThan %a, %b : i32
  "test.use"(%2) : (i1) -> ()
  %3 = spirv.SGreaterThanEqual %a, %b : i32
  "test.use"(%3) : (i1) -> ()
  %4 = spirv.ULessThanEqual %a, %b : i32
  "test.use"(%4) : (i1) -> ()
  %5 = spirv.UGreaterThan %a, %b : i32
  "test.use"(%5) : (i1) -> ()
  %6 = spirv.FOrdEqual %x, %y : f32
  "test.use"(%6) : (i1) -> ()
  %7 = spirv.FOrdLessThan %x, %y : f32
  "test.use"(%7) : (i1) -> ()
  %8 = spirv.FOrdGreaterThanEqual %x, %y : f32
  "test.use"(%8) : (i1) -> ()
  %9 = spirv.FUnordNotEqual %x, %y : f32
  "test.use"(%9) : (i1) -> ()
  %10 = spirv.FUnordLessThanEqual %x, %y : f32
  "test.use"(%10) : (i1) -> ()
  %11 = spirv.FUnordGreaterThan %x, %y : f32
  "test.use"(%11) : (i1) -> ()
  spirv.Return
}

spirv.func @casts(%a: i32, %x: f32, %p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.SConvert %a : i32 to i64
  "test.use"(%0) : (i64) -> ()
  %1 = spirv.UConvert %a : i32 to i64
  "test.use"(%1) : (i64) -> ()
  %2 = spirv.SConvert %a : i32 to i8
  "test.use"(%2) : (i8) -> ()
  %3 = spirv.FConvert %x : f32 to f16
  "test.use"(%3) : (f16) -> ()
  %4 = spirv.FConvert %x : f32 to f64
  "test.use"(%4) : (f64) -> ()
  %5 = spirv.ConvertFToS %x : f32 to i32
  "test.use"(%5) : (i32) -> ()
  %6 = spirv.ConvertFToU %x : f32 to i32
  "test.use"(%6) : (i32) -> ()
  %7 = spirv.ConvertSToF %a : i32 to f32
  "test.use"(%7) : (f32) -> ()
  %8 = spirv.ConvertUToF %a : i32 to f32
  "test.use"(%8) : (f32) -> ()
  %9 = spirv.Bitcast %a : i32 to vector<2xf16>
  "test.use"(%9) : (vector<2xf16>) -> ()
  %10 = spirv.Bitcast %p : !spirv.ptr<f32, Function> to !spirv.ptr<i32, Function>
  "test.use"(%10) : (!spirv.ptr<i32, Function>) -> ()
  spirv.Return
}

spirv.func @constants() "None" {
  %0 = spirv.Constant 200 : ui8
  "test.use"(%0) : (ui8) -> ()
  %1 = spirv.Constant dense<[-1, 7]> : vector<2xsi16>
  "test.use"(%1) : (vector<2xsi16>) -> ()
  %2 = spirv.Constant 0.5 : f16
  "test.use"(%2) : (f16) -> ()
  %3 = spirv.Constant dense<true> : vector<2xi1>
  "test.use"(%3) : (vector<2xi1>) -> ()
  %4 = spirv.Undef : f32
  "test.use"(%4) : (f32) -> ()
  spirv.Return
}

spirv.func @bits(%a: i32, %b: i32, %v: vector<2xi32>, %w: vector<2xi32>, %short: i8, %unsigned: ui8, %long: i64) "None" {
  %0 = spirv.ShiftLeftLogical %a, %b : i32, i32
  "test.use"(%0) : (i32) -> ()
  %1 = spirv.ShiftRightLogical %a, %short : i32, i8
  "test.use"(%1) : (i32) -> ()
  %2 = spirv.ShiftRightArithmetic %a, %unsigned : i32, ui8
  "test.use"(%2) : (i32) -> ()
  %3 = spirv.BitFieldInsert %a, %b, %short, %long : i32, i8, i64
  "test.use"(%3) : (i32) -> ()
  %4 = spirv.BitFieldInsert %v, %w, %short, %a : vector<2xi32>, i8, i32
  "test.use"(%4) : (vector<2xi32>) -> ()
  %5 = spirv.BitFieldSExtract %v, %a, %long : vector<2xi32>, i32, i64
  "test.use"(%5) : (vector<2xi32>) -> ()
  %6 = spirv.BitFieldUExtract %a, %short, %b : i32, i8, i32
  "test.use"(%6) : (i32) -> ()
  spirv.Return
}

spirv.func @composites(%x: f32, %v: vector<2xf32>, %u: vector<2xf32>, %w: vector<3xf32>, %s: !spirv.struct<(i8, !spirv.array<2 x f32>)>) "None" {
  %0 = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
  "test.use"(%0) : (f32) -> ()
  %1 = spirv.CompositeExtract %s[1 : i32, 0 : i32] : !spirv.struct<(i8, !spirv.array<2 x f32>)>
  "test.use"(%1) : (f32) -> ()
  %2 = spirv.CompositeInsert %x, %v[0 : i32] : f32 into vector<2xf32>
  "test.use"(%2) : (vector<2xf32>) -> ()
  %3 = spirv.CompositeInsert %x, %s[1 : i32, 1 : i32] : f32 into !spirv.struct<(i8, !spirv.array<2 x f32>)>
  "test.use"(%3) : (!spirv.struct<(i8, !spirv.array<2 x f32>)>) -> ()
  %4 = spirv.VectorShuffle [3 : i32, -1 : i32] %v, %u : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  "test.use"(%4) : (vector<2xf32>) -> ()
  %5 = spirv.VectorShuffle [4 : i32, -1 : i32, 1 : i32] %v, %w : vector<2xf32>, vector<3xf32> -> vector<3xf32>
  "test.use"(%5) : (vector<3xf32>) -> ()
  spirv.Return
}
