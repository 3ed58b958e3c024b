// ACCEPTED:
func.func @f() {
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  return
}

// -----
// ACCEPTED: 19 20
func.func @f() {
  %0 = llvm.mlir.constant(1.0 : f32) : !llvm.ppc_fp128
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f() {
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf64>
  return
}

// -----
// ACCEPTED: 19
func.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
  return
}

// -----
// ACCEPTED:
func.func @f() {
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32
  return
}

// -----
// ACCEPTED: 19
func.func @f() {
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<[2]xi32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f() {
  %0 = llvm.mlir.constant([1, 2]) : !llvm.array<2 x i64>
  return
}

// -----
// ACCEPTED: 19
func.func @f() {
  %0 = llvm.mlir.constant([1, 2]) : !llvm.array<3 x i64>
  return
}

// -----
// ACCEPTED: 19 20 23
func.func @f() {
  %0 = llvm.mlir.constant([@a, @b]) : !llvm.array<2 x ptr>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f() {
  %0 = llvm.mlir.constant([1, 2, 3]) : !llvm.struct<(i64, i64, i64)>
  return
}

// -----
// ACCEPTED: 19
func.func @f() {
  %0 = llvm.mlir.constant([1, 2]) : !llvm.struct<(f32, f32)>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f() {
  %0 = llvm.mlir.constant([1.0 : bf16, 2.0 : bf16]) : !llvm.struct<(bf16, bf16)>
  return
}

// -----
// ACCEPTED:
func.func @f() {
  %0 = llvm.mlir.constant([1.0, 2.0 : f32]) : !llvm.struct<(f64, f64)>
  return
}

// -----
// ACCEPTED:
func.func @f() {
  %0 = llvm.mlir.constant(1.0) : !llvm.struct<(f64, f64)>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f() {
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x ptr>
  return
}

// -----
// ACCEPTED: 19 20 23
func.func @f() {
  %0 = llvm.mlir.constant([[@a]]) : !llvm.array<1 x array<1 x ptr>>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f() {
  %0 = llvm.mlir.constant(1 : si32) : i32
  return
}
