llvm.comdat @groups {
  llvm.comdat_selector @first any
}
llvm.mlir.global @bare() : i32
llvm.mlir.global @empty() : i32 {}
llvm.mlir.global private unnamed_addr constant @greeting("hé\00")
llvm.mlir.global weak hidden thread_local local_unnamed_addr @count(3 : i32) comdat(@groups::@first) {alignment = 8} : i32
llvm.mlir.global common @zeros(dense<-0.0> : tensor<2xf32>) {addr_space = 3 : i32} : !llvm.array<2 x f32>
llvm.mlir.global internal @address() : !llvm.ptr<3> {
  %0 = llvm.mlir.addressof @zeros : !llvm.ptr<3>
  llvm.return %0 : !llvm.ptr<3>
}
llvm.mlir.alias private protected thread_local unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @choose : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
llvm.mlir.ifunc internal hidden unnamed_addr @through_alias : !llvm.func<void ()>, !llvm.ptr @other
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [@count]
llvm.linker_options ["-lm"]

llvm.func extern_weak @declared(i32 {llvm.signext}, ...) -> (!llvm.ptr {llvm.nonnull})
llvm.func internal hidden unnamed_addr amdgpu_kernelcc @start() vscale_range(1, 4) comdat(@groups::@first) attributes {no_inline, optimize_none} {
  llvm.call @chosen() : () -> ()
  llvm.return
}
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @other : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
func.func private @not_yet_lowered(memref<f32> {llvm.noalias}, index {llvm.zeroext})
