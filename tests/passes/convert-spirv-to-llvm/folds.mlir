// SAME-AS-MLIR-OPT: --convert-spirv-to-llvm

spirv.func @constants() "None" {
  %m = spirv.Constant -7 : i32
  %two = spirv.Constant 2 : i32
  %wide = spirv.Constant 40 : i32
  %3 = spirv.IAdd %m, %two : i32
  "test.use"(%3) : (i32) -> ()
  %4 = spirv.ISub %m, %two : i32
  "test.use"(%4) : (i32) -> ()
  %5 = spirv.IMul %m, %two : i32
  "test.use"(%5) : (i32) -> ()
  %6 = spirv.SDiv %m, %two : i32
  "test.use"(%6) : (i32) -> ()
  %7 = spirv.UDiv %m, %two : i32
  "test.use"(%7) : (i32) -> ()
  %8 = spirv.SRem %m, %two : i32
  "test.use"(%8) : (i32) -> ()
  %9 = spirv.SMod %m, %two : i32
  "test.use"(%9) : (i32) -> ()
  %10 = spirv.UMod %m, %two : i32
  "test.use"(%10) : (i32) -> ()
  %11 = spirv.BitwiseAnd %m, %two : i32
  "test.use"(%11) : (i32) -> ()
  %12 = spirv.BitwiseOr %m, %two : i32
  "test.use"(%12) : (i32) -> ()
  %13 = spirv.BitwiseXor %m, %two : i32
  "test.use"(%13) : (i32) -> ()
  %14 = spirv.ShiftLeftLogical %m, %two : i32, i32
  "test.use"(%14) : (i32) -> ()
  %15 = spirv.ShiftRightLogical %m, %two : i32, i32
  "test.use"(%15) : (i32) -> ()
  %16 = spirv.ShiftRightArithmetic %m, %two : i32, i32
  "test.use"(%16) : (i32) -> ()
  %17 = spirv.ShiftLeftLogical %m, %wide : i32, i32
  "test.use"(%17) : (i32) -> ()
  %18 = spirv.SNegate %m : i32
  "test.use"(%18) : (i32) -> ()
  %19 = spirv.Not %m : i32
  "test.use"(%19) : (i32) -> ()
  %20 = spirv.IEqual %m, %two : i32
  "test.use"(%20) : (i1) -> ()
  %21 = spirv.SLessThan %m, %two : i32
  "test.use"(%21) : (i1) -> ()
  %22 = spirv.ULessThan %m, %two : i32
  "test.use"(%22) : (i1) -> ()
  spirv.Return
}

spirv.func @identities(%a: i32, %b: i32, %p: i1, %byte: i8) "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %ones = spirv.Constant -1 : i32
  %mask = spirv.Constant 255 : i32
  %true = spirv.Constant true
  %false = spirv.Constant false
  %not = spirv.Not %a : i32
  %extended = spirv.UConvert %byte : i8 to i32
  %8 = spirv.IAdd %zero, %a : i32
  "test.use"(%8) : (i32) -> ()
  %9 = spirv.IMul %a, %one : i32
  "test.use"(%9) : (i32) -> ()
  %10 = spirv.IMul %a, %zero : i32
  "test.use"(%10) : (i32) -> ()
  %11 = spirv.ISub %a, %a : i32
  "test.use"(%11) : (i32) -> ()
  %12 = spirv.SDiv %a, %one : i32
  "test.use"(%12) : (i32) -> ()
  %13 = spirv.SDiv %one, %zero : i32
  "test.use"(%13) : (i32) -> ()
  %14 = spirv.UMod %a, %one : i32
  "test.use"(%14) : (i32) -> ()
  %15 = spirv.BitwiseAnd %a, %a : i32
  "test.use"(%15) : (i32) -> ()
  %16 = spirv.BitwiseAnd %a, %ones : i32
  "test.use"(%16) : (i32) -> ()
  %17 = spirv.BitwiseAnd %extended, %mask : i32
  "test.use"(%17) : (i32) -> ()
  %18 = spirv.BitwiseOr %a, %ones : i32
  "test.use"(%18) : (i32) -> ()
  %19 = spirv.BitwiseXor %a, %a : i32
  "test.use"(%19) : (i32) -> ()
  %20 = spirv.Not %not : i32
  "test.use"(%20) : (i32) -> ()
  %21 = spirv.SLessThanEqual %a, %a : i32
  "test.use"(%21) : (i1) -> ()
  %22 = spirv.LogicalAnd %p, %true : i1
  "test.use"(%22) : (i1) -> ()
  %23 = spirv.LogicalAnd %p, %false : i1
  "test.use"(%23) : (i1) -> ()
  %24 = spirv.LogicalOr %p, %true : i1
  "test.use"(%24) : (i1) -> ()
  %25 = spirv.LogicalNotEqual %p, %false : i1
  "test.use"(%25) : (i1) -> ()
  %26 = spirv.LogicalNot %true : i1
  "test.use"(%26) : (i1) -> ()
  %27 = spirv.Select %p, %a, %a : i1, i32
  "test.use"(%27) : (i32) -> ()
  %28 = spirv.Select %false, %a, %b : i1, i32
  "test.use"(%28) : (i32) -> ()
  spirv.Return
}

spirv.func @parts(%a: i32, %v: vector<2xi32>) "None" {
  %pair = spirv.Constant dense<[3, 4]> : vector<2xi32>
  %other = spirv.Constant dense<9> : vector<2xi32>
  %which = spirv.Constant dense<[false, true]> : vector<2xi1>
  %written = spirv.CompositeInsert %a, %v[1 : i32] : i32 into vector<2xi32>
  %float = spirv.Bitcast %a : i32 to f32
  %5 = spirv.CompositeExtract %pair[1 : i32] : vector<2xi32>
  "test.use"(%5) : (i32) -> ()
  %6 = spirv.CompositeExtract %written[1 : i32] : vector<2xi32>
  "test.use"(%6) : (i32) -> ()
  %7 = spirv.CompositeExtract %written[0 : i32] : vector<2xi32>
  "test.use"(%7) : (i32) -> ()
  %8 = spirv.Select %which, %pair, %other : vector<2xi1>, vector<2xi32>
  "test.use"(%8) : (vector<2xi32>) -> ()
  %9 = spirv.Bitcast %float : f32 to i32
  "test.use"(%9) : (i32) -> ()
  %10 = spirv.Bitcast %float : f32 to vector<2xi16>
  "test.use"(%10) : (vector<2xi16>) -> ()
  spirv.Return
}
