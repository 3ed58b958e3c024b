// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @converted_integers(%i: i16, %wide: i64) {
  %x = arith.sitofp %i : i16 to f32
  %y = arith.sitofp %wide : i64 to f32
  %fraction = arith.constant -2.5 : f32
  %large = arith.constant 1.0e9 : f32
  %a = arith.cmpf ole, %x, %fraction : f32
  %b = arith.cmpf ult, %x, %large : f32
  %c = arith.cmpf oeq, %x, %fraction : f32
  %rounded = arith.cmpf olt, %y, %large : f32
  %half = arith.truncf %x : f32 to f16
  %one = arith.constant 1 : i16
  %low, %high = arith.mulsi_extended %i, %one : i16
  %c48 = arith.constant 48 : i64
  %shifted = arith.shrsi %wide, %c48 : i64
  %top = arith.trunci %shifted : i64 to i16
  "use.all"(%a, %b, %c, %rounded, %half, %low, %high, %top) : (i1, i1, i1, i1, f16, i16, i16, i16) -> ()
  return
}

func.func @indices(%a: index, %b: index) -> (index, i1) {
  %c0 = index.constant 0
  %c3 = index.constant 3
  %once = index.mul %a, %c3
  %twice = index.mul %once, %c3
  %difference = index.sub %a, %b
  %same = index.cmp eq(%difference, %c0)
  return %twice, %same : index, i1
}

func.func @complex_numbers(%x: f32, %y: f32, %bits: i64) -> (f32, f64, f64) {
  %z = complex.create %x, %y : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %part = complex.im %negated : complex<f32>
  %w = complex.bitcast %bits : i64 to complex<f32>
  %double = complex.bitcast %w : complex<f32> to f64
  %integer = complex.bitcast %z : complex<f32> to i64
  %other = arith.bitcast %integer : i64 to f64
  return %part, %double, %other : f32, f64, f64
}

func.func @known_callee(%a: index, %b: index) -> index {
  %callee = func.constant @indices : (index, index) -> (index, i1)
  %results:2 = func.call_indirect %callee(%a, %b) : (index, index) -> (index, i1)
  return %results#0 : index
}

func.func @amd(%m: memref<2x4xf32>, %x: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %inside = amdgpu.raw_buffer_load %m[%c1, %c1] : memref<2x4xf32>, i32, i32 -> f32
  %beyond = amdgpu.raw_buffer_load %m[%c1, %c4] : memref<2x4xf32>, i32, i32 -> f32
  amdgpu.raw_buffer_store %x -> %m[%c4, %c1] : f32 -> memref<2x4xf32>, i32, i32
  amdgpu.lds_barrier
  amdgpu.lds_barrier
  amdgpu.memory_counter_wait load(1) ds(4)
  amdgpu.memory_counter_wait load(3) store(2)
  return %inside, %beyond : f32, f32
}

func.func @spirv_arithmetic(%x: i32, %y: i32) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %four = spirv.Constant 4 : i32
  %minus = spirv.Constant -8 : i32
  %carry = spirv.IAddCarry %minus, %minus : !spirv.struct<(i32, i32)>
  %signed = spirv.SMulExtended %minus, %four : !spirv.struct<(i32, i32)>
  %nothing = spirv.SMulExtended %x, %zero : !spirv.struct<(i32, i32)>
  %same = spirv.UMulExtended %x, %one : !spirv.struct<(i32, i32)>
  %coarse = spirv.UMod %x, %minus : i32
  %fine = spirv.UMod %coarse, %four : i32
  %equal = spirv.IEqual %x, %y : i32
  %differs = spirv.LogicalNot %equal : i1
  "use.all"(%carry, %signed, %nothing, %same, %fine, %differs) : (!spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, i32, i1) -> ()
  return
}

func.func @spirv_memory(%p: !spirv.ptr<!spirv.array<2 x !spirv.array<2 x i32>>, Function>, %x: i32, %y: i32, %holds: i1) {
  %row = spirv.AccessChain %p[%x] : !spirv.ptr<!spirv.array<2 x !spirv.array<2 x i32>>, Function>, i32 -> !spirv.ptr<!spirv.array<2 x i32>, Function>
  %cell = spirv.AccessChain %row[%y] : !spirv.ptr<!spirv.array<2 x i32>, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.mlir.selection {
    spirv.BranchConditional %holds, ^then, ^else
  ^then:
    spirv.Store "Function" %cell, %x : i32
    spirv.Branch ^merge
  ^else:
    spirv.Store "Function" %cell, %y : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

llvm.func @llvm_parts(%nested: !llvm.array<2 x array<2 x f32>>, %n: i32) {
  %row = llvm.extractvalue %nested[1] : !llvm.array<2 x array<2 x f32>>
  %cell = llvm.extractvalue %row[0] : !llvm.array<2 x f32>
  %table = llvm.mlir.constant(dense<[1.0, 2.0]> : tensor<2xf32>) : !llvm.array<2 x f32>
  %entry = llvm.extractvalue %table[1] : !llvm.array<2 x f32>
  %zeros = llvm.mlir.zero : !llvm.struct<(i32, ptr)>
  %zero = llvm.extractvalue %zeros[0] : !llvm.struct<(i32, ptr)>
  %null = llvm.extractvalue %zeros[1] : !llvm.struct<(i32, ptr)>
  %undefined = llvm.mlir.undef : !llvm.array<2 x f32>
  %any = llvm.extractvalue %undefined[1] : !llvm.array<2 x f32>
  %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %missing = llvm.icmp "eq" %null, %slot : !llvm.ptr
  llvm.inline_asm "nop", "" : () -> ()
  llvm.inline_asm has_side_effects "nop", "" : () -> ()
  "use.all"(%cell, %entry, %zero, %null, %any, %missing) : (f32, f32, i32, !llvm.ptr, f32, i1) -> ()
  llvm.return
}
