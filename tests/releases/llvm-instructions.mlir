// ACCEPTED: 19 20 21 22 23
func.func @f(%a: i32) {
  %0 = llvm.add %a, %a overflow<nsw, nuw> : i32
  return
}

// -----
// ACCEPTED:
func.func @f(%a: i32) {
  %0 = llvm.add %a, %a overflow<nope> : i32
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%a: i32) {
  %0 = "llvm.add"(%a, %a) <{overflowFlags = 1 : i32}> : (i32, i32) -> i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%a: i32) {
  %0 = "llvm.add"(%a, %a) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%a: i32) {
  %0 = llvm.trunc %a overflow<nsw> : i32 to i8
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%a: i32) {
  %0 = llvm.sdiv exact %a, %a : i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%a: f32) {
  %0 = llvm.fadd %a, %a {fastmathFlags = #llvm.fastmath<fast>} : f32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%a: f32) {
  %0 = llvm.fpext %a fastmath<fast> : f32 to f64
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds|nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> !llvm.target<"x">
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
llvm.func @g(i32) -> i32
llvm.func @f(%a: i32) {
  %0 = llvm.call @g(%a) : (i32) -> i32
  llvm.return
}

// -----
// ACCEPTED: 21 22 23
llvm.func @g(i32) -> i32
llvm.func @f(%a: i32) {
  %0 = llvm.call @g(%a) : (i32 {llvm.noundef}) -> i32
  llvm.return
}

// -----
// ACCEPTED: 20 21 22 23
llvm.func @g(i32) -> i32
llvm.func @f(%a: i32) {
  %0 = llvm.call @g(%a) ["t"(%a : i32)] : (i32) -> i32
  llvm.return
}

// -----
// ACCEPTED:
llvm.mlir.global @g() : i32
llvm.func @f(%a: i32) {
  %0 = llvm.call @g(%a) : (i32) -> i32
  llvm.return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%p: !llvm.ptr) {
  llvm.call %p() : !llvm.ptr, () -> ()
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  llvm.call %p() : !llvm.ptr, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  llvm.call @g() : !llvm.ptr, () -> ()
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%a: i32) {
  %0 = llvm.call_intrinsic "llvm.x"(%a) : (i32) -> i32 {fastmathFlags = #llvm.fastmath<fast>}
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%a: i32) {
  %0 = llvm.call_intrinsic "llvm.x"(%a) {fastmathFlags = #llvm.fastmath<fast>} : (i32) -> i32
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%a: i1) {
  llvm.intr.assume %a : i1
  return
}

// -----
// ACCEPTED: 19
func.func @f(%a: i1) {
  "llvm.intr.assume"(%a) : (i1) -> ()
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  llvm.invoke %p() to ^a unwind ^b : !llvm.ptr, () -> ()
^a:
  llvm.return
^b:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----
// ACCEPTED: 23
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.ptrtoaddr %p : !llvm.ptr to i64
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.ptrtoaddr %p : !llvm.ptr to i32
  return
}

// -----
// ACCEPTED:
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 64, 32]> : vector<4xi64>>} {
  llvm.func @f(%p: !llvm.ptr<1>) {
    %0 = llvm.ptrtoaddr %p : !llvm.ptr<1> to i64
    llvm.return
  }
}

// -----
// ACCEPTED: 23
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.byte<64>
  %1 = llvm.bitcast %0 : !llvm.byte<64> to !llvm.ptr
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  return
}

// -----
// ACCEPTED: 23
func.func @f(%p: !llvm.ptr, %v: f32) {
  %0 = llvm.atomicrmw fmaximumnum %p, %v monotonic : !llvm.ptr, f32
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.ptr, %v: i32) {
  %0 = llvm.atomicrmw fminimumnum %p, %v monotonic : !llvm.ptr, i32
  return
}

// -----
// ACCEPTED:
func.func @f(%v: i32) {
  llvm.switch %v : i32, ^a [1: ^a] {branch_weights = array<i32: 1>}
^a:
  return
}

// -----
// ACCEPTED: 23
llvm.func @g()
llvm.mlir.alias external @a : !llvm.func<void ()> {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f(%a: i32) {
  llvm.call @a(%a) : (i32) -> ()
  llvm.return
}
