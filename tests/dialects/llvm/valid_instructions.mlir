llvm.func @constants() {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %2 = llvm.mlir.constant("é") : !llvm.array<2 x i8>
  %3 = llvm.mlir.constant(dense<2> : vector<2x3xi32>) : !llvm.array<2 x vector<3xi32>>
  %4 = llvm.mlir.constant(dense<2> : vector<[2]xi32>) : vector<[2]xi32>
  %5 = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>
  %6 = llvm.mlir.constant([[[1], #llvm.undef], #llvm.zero]) : !llvm.array<2 x array<2 x struct<(i64)>>>
  %7 = llvm.mlir.zero : !llvm.target<"spirv.Queue">
  llvm.return
}

!record = !llvm.struct<(i32, array<4 x vector<2xf32>>)>
llvm.func @memory(%p: !llvm.ptr, %i: i32, %r: !record) {
  %0 = llvm.alloca %i x !record {alignment = 0} : (i32) -> !llvm.ptr<5>
  %1 = llvm.alloca inalloca %i x f32 {alignment = 16} : (i32) -> !llvm.ptr
  %2 = llvm.getelementptr inbounds|nuw %p[-1, 1, %i, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !record
  %3 = llvm.load %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> f32
  llvm.store %3, %p atomic release {alignment = 4} : f32, !llvm.ptr
  %4 = llvm.extractvalue %r[1, 3] : !record
  %5 = llvm.shufflevector %4, %4 [3, -1, 0] : vector<2xf32>
  %6 = llvm.insertvalue %4, %r[1, 0] : !record
  %7 = llvm.atomicrmw fadd %p, %4 monotonic : !llvm.ptr, vector<2xf32>
  %8 = llvm.cmpxchg %p, %i, %i acq_rel acquire : !llvm.ptr, i32
  %9 = llvm.extractvalue %8[1] : !llvm.struct<(i32, i1)>
  %10 = llvm.icmp "ule" %p, %p : !llvm.ptr
  %11 = llvm.fcmp "olt" %5, %5 {fastmathFlags = #llvm.fastmath<nnan>} : vector<3xf32>
  %12 = llvm.zext %11 : vector<3xi1> to vector<3xi8>
  %13 = "llvm.intr.vector.interleave2"(%4, %4) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  llvm.return
}

llvm.func @print(!llvm.ptr, ...) -> i32
llvm.func @calls(%p: !llvm.ptr, %i: i32, %c: i1) attributes {personality = @print} {
  %0 = llvm.call @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %1 = llvm.call fastcc tail %p(%i) ["a"(), "b"(%i, %p : i32, !llvm.ptr)] {convergent} : !llvm.ptr, (i32 {llvm.inreg}) -> (i8 {llvm.zeroext})
  %2 = llvm.call_intrinsic "llvm.ctpop"(%i) [] : (i32) -> i32
  llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i32)] : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  llvm.invoke coldcc %p(%i) to ^done(%2 : i32) unwind ^failed ["c"()] : !llvm.ptr, (i32) -> ()
^done(%count: i32):
  llvm.return
^failed:
  %3 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %3 : !llvm.struct<(ptr, i32)>
}

llvm.func @branches(%i: i8, %c: i1) {
  llvm.switch %i : i8, ^choose(%i : i8) [
    -1: ^jump,
    200: ^choose(%i : i8)
  ] {branch_weights = array<i32: 1, 2, 3>}
^choose(%j: i8):
  llvm.cond_br %c, ^jump, ^choose(%j : i8)
^jump:
  %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [^tagged, ^choose(%i : i8)]
^tagged:
  llvm.blocktag <id = 1>
  llvm.switch %i : i8, ^jump []
}
