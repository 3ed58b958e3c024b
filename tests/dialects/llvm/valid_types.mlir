!pair = !llvm.struct<(i32, f32)>
func.func private @plain(!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx)
func.func private @pointers(!llvm.ptr, !llvm.ptr<0>, !llvm<ptr<3>>, vector<2x!llvm.ptr<1>>)
func.func private @arrays(!llvm.array<0 x i8>, !llvm.array<2 x array<3 x !pair>>, !llvm.array<4 x vector<[2]xf16>>)
func.func private @functions(!llvm.func<void ()>, !llvm.func<ptr (...)>, !llvm.func<!pair (ptr<1>, i64, ...)>)
func.func private @literal(!llvm.struct<()>, !llvm.struct<packed (i8, !llvm.ptr, struct<(f64)>)>)
func.func private @named(!llvm.struct<"a b", packed ()>, !llvm.struct<"hidden", opaque>)
func.func private @recursive(!llvm.struct<"tree", (i32, array<0 x struct<"tree">>)>)
func.func private @targets(!llvm.target<"t">, !llvm.target<"t", 4, 2>, !llvm.target<"t", ptr, i8, 7>)
