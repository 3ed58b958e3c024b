!node = !llvm.struct<"a node", (i32, ptr)>
!packed = !llvm.struct<packed (i8, array<2 x i16>)>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "call">
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>

llvm.comdat @groups { llvm.comdat_selector @once any }
llvm.mlir.global external @dynamic() {addr_space = 3 : i32, alignment = 16 : i64} : !llvm.array<0 x i8>
llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<4 x f32>
llvm.mlir.global private unnamed_addr constant @text("a \"b\"\\\n\00")
llvm.mlir.global linkonce_odr hidden @table(dense<[[1.5, 1.0e-40], [0x7FC00001, 0xFF800000]]> : tensor<2x2xf32>)
    comdat(@groups::@once) {section = "data"} : !llvm.array<2 x array<2 x f32>>
llvm.mlir.global @splat(dense<0.1> : tensor<2x3xbf16>) : !llvm.array<2 x vector<3xbf16>>
llvm.mlir.global @zeros(dense<0> : tensor<1000000xi8>) : !llvm.array<1000000 x i8>
llvm.mlir.global @sparse(sparse<[[1, 0]], [7]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global @complex(dense<(1.0, 2.0)> : tensor<1xcomplex<f64>>) : !llvm.array<1 x struct<(f64, f64)>>
llvm.mlir.global @quad(1.5 : f128) : f128
llvm.mlir.global @narrow(-1.0 : f8E5M2) : i8
llvm.mlir.global @"first node"() : !node {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  %rest = llvm.getelementptr inbounds|nuw %text[%one] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %zero = llvm.mlir.zero : !node
  %node = llvm.insertvalue %rest, %zero[1] : !node
  llvm.return %node : !node
}
llvm.mlir.global @nested() : !packed {
  %one = llvm.mlir.constant(1 : i16) : i16
  %undefined = llvm.mlir.undef : !packed
  %filled = llvm.insertvalue %one, %undefined[1, 0] : !packed
  llvm.return %filled : !packed
}
llvm.mlir.alias external @same : i8 {
  %address = llvm.mlir.addressof @narrow : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@start], priorities = [3 : i32], data = [#llvm.zero]

llvm.func @start() attributes {no_inline, optimize_none, passthrough = ["cold", "mine", ["key", "value"]],
    target_features = #llvm.target_features<["+a", "-b"]>, frame_pointer = #llvm.framePointerKind<all>} {
  llvm.unreachable
}
llvm.func @print(!llvm.ptr, ...) -> i32
llvm.func @variadic(%list: !llvm.ptr, ...) -> i32 {
  llvm.intr.vastart %list : !llvm.ptr
  %first = llvm.va_arg %list : (!llvm.ptr) -> i32
  %nothing = llvm.inline_asm "", "" : () -> !llvm.void
  llvm.return %first : i32
}
llvm.func fastcc @pure(f32) -> f32

llvm.func @arithmetic(%a: i32 {llvm.signext}, %x: f32, %v: vector<4xf32>) -> (i64 {llvm.noundef}) {
  %0 = llvm.add %a, %a overflow<nsw, nuw> : i32
  %1 = llvm.sdiv exact %0, %a : i32
  %2 = llvm.or disjoint %1, %a : i32
  %3 = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %4 = llvm.fcmp "_true" %3, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %5 = llvm.select %4, %a, %2 {fastmathFlags = #llvm.fastmath<fast>} : i1, i32
  %6 = llvm.shufflevector %v, %v [0, -1, 7] : vector<4xf32>
  %7 = llvm.insertelement %x, %v[%a : i32] : vector<4xf32>
  %8 = llvm.zext nneg %5 : i32 to i64
  llvm.return %8 : i64
}

llvm.func @memory(%p: !llvm.ptr {llvm.noalias, llvm.align = 16, llvm.nocapture}, %i: i32,
                  %q: !llvm.ptr {llvm.byval = !node}) {
  %0 = llvm.alloca %i x f64 {alignment = 32} : (i32) -> !llvm.ptr<5>
  %1 = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !node
  %2 = llvm.load volatile %1 atomic syncscope("block") acquire {alignment = 4} : !llvm.ptr -> i32
  %3 = llvm.load %1 invariant dereferenceable<bytes = 8> {nontemporal, tbaa = [#tag]} : !llvm.ptr -> !llvm.ptr
  llvm.store %i, %p {alias_scopes = [#scope], access_groups = [#group]} : i32, !llvm.ptr
  %4 = llvm.atomicrmw _xor %p, %i seq_cst {noalias_scopes = [#scope]} : !llvm.ptr, i32
  %5 = llvm.cmpxchg weak %p, %i, %2 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence release {llvm.mmra = #llvm.mmra_tag<"amdgpu-synchronize-as":"local">}
  llvm.return
}

llvm.func @branches(%p: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %p weights([9, 1]), ^loop(%a : i32), ^loop(%b : i32)
^loop(%i: i32):
  llvm.switch %i : i32, ^again [-1: ^done(%a : i32), 2: ^done(%i : i32)]
^done(%result: i32):
  llvm.return %result : i32
^again:
  llvm.br ^loop(%b : i32) {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = true>}
}

llvm.func @calls(%p: !llvm.ptr, %x: f32, %i: i32, %mask: vector<4xi1>, %v: vector<4xf32>, %ps: vector<4x!llvm.ptr>)
    attributes {convergent, memory_effects = #llvm.memory_effects<other = read, argMem = readwrite,
        inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = write>} {
  %0 = llvm.call @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %1 = llvm.call fastcc tail @pure(%x) {fastmathFlags = #llvm.fastmath<afn>, no_unwind} : (f32 {llvm.noundef}) -> f32
  llvm.call %p(%i) ["tag"(%x : f32)] : !llvm.ptr, (i32) -> ()
  %2 = llvm.inline_asm has_side_effects "mov.b32 $0, %laneid;", "=r" : () -> i32
  %3 = llvm.call_intrinsic "llvm.round"(%x) : (f32) -> f32
  %4 = llvm.intr.fma(%x, %x, %x) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32, f32) -> f32
  %5 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  "llvm.intr.memcpy"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %6 = llvm.intr.invariant.start 4, %p : !llvm.ptr
  %7 = llvm.intr.masked.load %p, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.scatter %v, %ps, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %8 = llvm.intr.experimental.constrained.fptrunc %x downward ignore : f32 to f16
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.return
}
