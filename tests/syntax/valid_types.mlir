!pair = tuple<i0, tuple<>>

"my.scalars"() : () -> (i1, si8, ui64, i16777215, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN)
"my.compound"() : () -> (!pair, complex<i8>, () -> (() -> ()), (i32, f32) -> (i1, i1))
"my.vectors"() : () -> (vector<f32>, vector<2 x [4] x index>, vector<4x!llvm.ptr>)
"my.tensors"() : () -> (tensor<0x0xf32>, tensor<0xbf16>, tensor<*xcomplex<f32>>, tensor<?x4xvector<2xi8>, "encoding">)
"my.memrefs"() : () -> (memref<*xf32, 3>, memref<4xf32, 0 : i32>, memref<4xmemref<*xf32>, {bank = 1}>)
"my.layouts"() : () -> (memref<4x?xf32, strided<[-1, ?], offset: ?>, "far">, memref<4xf32, affine_map<(i)[s] -> (i + s)>>)
"my.opaque"() : () -> (!my.plain, !my<"quoted >">, !my.arrow<(a) -> [b]>, !my.link<http://host/path>)
"my.nested"() : () -> (tensor<2x!spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>>, tensor<2x!gpu.async.token>)
