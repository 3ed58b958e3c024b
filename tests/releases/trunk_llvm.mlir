// ACCEPTED: trunk
func.func @fast_math(%i: i32, %f: f32, %v: vector<4xf32>) {
  %0 = llvm.fadd %f, %f fastmath<contract> : f32
  %1 = llvm.fcmp "olt" %0, %f fastmath<nnan> : f32
  %2 = llvm.intr.vector.reduce.fadd(%f, %v) fastmath<reassoc> : (f32, vector<4xf32>) -> f32
  %3 = llvm.intr.experimental.constrained.sqrt %f tonearest strict fastmath<nsz> : f32
  %4 = llvm.intr.experimental.constrained.fcmp oeq %f, %f ignore : f32
  %5 = llvm.intr.experimental.constrained.powi %f, %i tonearest ignore : (f32, i32) -> f32
  return
}

// -----
// ACCEPTED: not-trunk
func.func @reduction_of_another_type(%d: f64, %v: vector<4xf32>) {
  %0 = llvm.intr.vector.reduce.fadd(%d, %v) : (f64, vector<4xf32>) -> f64
  return
}

// -----
// ACCEPTED: trunk
func.func @memory(%p: !llvm.ptr, %f: f32, %v: vector<4xf32>, %vb: vector<4xi1>) {
  %0 = llvm.load %p range<i32, 0, 64> noundef : !llvm.ptr -> i32
  %1 = llvm.getelementptr inbounds inrange <i64, 0, 4> %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %2 = llvm.atomicrmw ignore_denormal_mode fadd %p, %f monotonic <alignment = 4> : !llvm.ptr, f32
  %3 = llvm.intr.masked.load(%p, %vb, %v), alignment(4) <nontemporal> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store(%3, %p, %vb) : vector<4xf32>, vector<4xi1> into !llvm.ptr
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @index_constant() {
  %0 = llvm.mlir.constant(1 : index) : i64
  return
}

// -----
// ACCEPTED: trunk
llvm.func @described() attributes {
  function_metadata = [#llvm.func_metadata<"origin", <#llvm.md_global_value<@described>, #llvm.md_null<1>>>]
}

// -----
// ACCEPTED: not-trunk
func.func @range_of_another_width(%p: !llvm.ptr) {
  %0 = llvm.load %p range<i32, 0, 64> : !llvm.ptr -> i64
  return
}

// -----
// ACCEPTED: not-trunk
func.func @denormal_integers(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.atomicrmw ignore_denormal_mode add %p, %i monotonic : !llvm.ptr, i32
  return
}

// -----
// ACCEPTED: trunk
llvm.mlir.global internal thread_local(initialexec) unnamed_addr @counter(0 : i32) : i32
llvm.mlir.global hidden thread_local @flag() : i1
llvm.mlir.global private constant @name("lens")

// -----
// ACCEPTED: not-trunk
llvm.mlir.global external thread_local(fastest) @counter() : i32

// -----
// ACCEPTED: trunk
llvm.func @aligned_loop() {
  llvm.br ^loop
^loop:
  llvm.br ^loop loop_annotation = <id = distinct[0]<>, mustProgress = true, align = 16>
}
