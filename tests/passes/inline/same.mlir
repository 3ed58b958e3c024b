// SAME-AS-MLIR-OPT: --inline
// SAME-AS-MLIR-OPT: --inline="default-pipeline= inlining-threshold=100"

func.func private @unused() {
  return
}
func.func private @absolute(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %is_negative, ^negate, ^keep
^negate:
  %negated = arith.subi %zero, %x : i32
  return %negated : i32
^keep:
  return %x : i32
}
func.func private @ping(%x: i32) -> i32 {
  %y = call @pong(%x) : (i32) -> i32
  return %y : i32
}
func.func private @pong(%x: i32) -> i32 {
  %y = call @ping(%x) : (i32) -> i32
  return %y : i32
}
func.func @main(%x: i32, %flag: i1) -> i32 {
  %a = call @absolute(%x) : (i32) -> i32
  %b = call @absolute(%a) {no_inline} : (i32) -> i32
  %c = scf.if %flag -> i32 {
    %inner = func.call @absolute(%b) : (i32) -> i32
    scf.yield %inner : i32
  } else {
    %inner = func.call @ping(%b) : (i32) -> i32
    scf.yield %inner : i32
  }
  return %c : i32
}

// -----

llvm.func @use(!llvm.ptr)
llvm.func @copy(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.byval = i64}) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  llvm.call @use(%slot) : (!llvm.ptr) -> ()
  %value = llvm.load %from : !llvm.ptr -> i64
  llvm.store %value, %to : i64, !llvm.ptr
  llvm.return
}
llvm.func @twice(%a: !llvm.ptr, %b: !llvm.ptr) {
  llvm.call @copy(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @copy(%b, %a) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

func.func private @either(%x: f32, %flag: i1) -> f32 {
  cf.cond_br %flag, ^root, ^same
^root:
  %y = math.sqrt %x : f32
  return %y : f32
^same:
  return %x : f32
}
func.func @many_calls_in_a_block(%x: f32, %flag: i1, %other: i1) -> f32 {
  %a = call @either(%x, %flag) : (f32, i1) -> f32
  %b = call @either(%a, %other) {no_inline} : (f32, i1) -> f32
  %c = arith.negf %b : f32
  %d = call @either(%c, %other) : (f32, i1) -> f32
  %e = call @either(%d, %flag) : (f32, i1) -> f32
  return %e : f32
}
