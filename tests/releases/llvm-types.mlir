// ACCEPTED: 19 20
func.func @f(%a: !llvm.vec<4 x ptr>, %i: i32) {
  %0 = llvm.extractelement %a[%i : i32] : !llvm.vec<4 x ptr>
  %1 = llvm.insertelement %0, %a[%i : i32] : !llvm.vec<4 x ptr>
  %2 = llvm.shufflevector %a, %a [0, 1] : !llvm.vec<4 x ptr>
  %3 = llvm.icmp "eq" %a, %a : !llvm.vec<4 x ptr>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%a: !llvm.vec<? x 4 x ptr>) {
  %3 = llvm.icmp "eq" %a, %a : !llvm.vec<? x 4 x ptr>
  %4 = llvm.ptrtoint %a : !llvm.vec<? x 4 x ptr> to vector<[4]xi64>
  return
}

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.vec<4 x i32>

// -----
// ACCEPTED: 19 20
%0 = "test.op"() : () -> !llvm.vec<? x 4 x i32>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.vec<4 x struct<()>>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.vec<0 x ptr>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.vec<? x ptr>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.array<2 x vec<? x 4 x ptr>>

// -----
// ACCEPTED: 20
%0 = "test.op"() : () -> !llvm.struct<(vec<? x 4 x ptr>)>

// -----
// ACCEPTED: 20 21 22 23
%0 = "test.op"() : () -> !llvm.x86_amx

// -----
// ACCEPTED: 19
%0 = "test.op"() : () -> !llvm.x86_mmx

// -----
// ACCEPTED: 19 20 21 22
%0 = "test.op"() : () -> !llvm.token

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.array<2 x token>

// -----
// ACCEPTED: 23
%0 = "test.op"() : () -> !llvm.byte<8>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.byte<0>

// -----
// ACCEPTED:
%0 = "test.op"() : () -> !llvm.byte<8388608>

// -----
// ACCEPTED: 23
func.func @f() {
  %0 = llvm.mlir.none : token
  return
}

// -----
// ACCEPTED:
func.func @f(%p: !llvm.vec<2 x ptr>, %m: vector<3xi1>) {
  %0 = llvm.intr.masked.gather %p, %m {alignment = 1 : i32} : (!llvm.vec<2 x ptr>, vector<3xi1>) -> vector<3xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%p: !llvm.vec<2 x ptr>, %m: vector<2xi1>) {
  %0 = llvm.intr.masked.gather %p, %m {alignment = 1 : i32} : (!llvm.vec<2 x ptr>, vector<2xi1>) -> vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%p: !llvm.vec<? x 2 x i8>) {
  %0 = llvm.sext %p : !llvm.vec<? x 2 x i8> to vector<[2]xi32>
  %1 = llvm.zext %p : !llvm.vec<? x 2 x i8> to !llvm.vec<? x 2 x i32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%a: vector<2x!llvm.byte<8>>, %c: i32) {
  %0 = llvm.extractelement %a[%c : i32] : vector<2x!llvm.byte<8>>
  %1 = llvm.shufflevector %a, %a [0] : vector<2x!llvm.byte<8>>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%a: !llvm.vec<2 x ppc_fp128>) {
  %0 = llvm.fadd %a, %a : !llvm.vec<2 x ppc_fp128>
  return
}
