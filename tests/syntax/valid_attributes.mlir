"my.integers"() {a = - 1, b = 255 : i8, c = -128 : si8, d = 0x10 : index, e = 18446744073709551615, f = 0 : i0} : () -> ()
"my.floats"() {a = 1.e5, b = 0x7FC00000 : f32, c = -0.0 : bf16, d = 1.0e39 : f32} : () -> ()
"my.names"() {"a b" = @outer::@"in ner", i32 = "line\n\22" : i8, loc, type = () -> ()} : () -> ()
"my.arrays"() {a = [1, [], {}], b = array<i1: true, false>, c = array<f32: -0.5, 0x7FC00000>, d = array<i8>} : () -> ()
"my.distinct"() {a = distinct[0]<>, b = distinct[1]<[1]>, c = distinct[0]<>} : () -> ()

// -----

"my.dense"() {
  empty = dense<> : tensor<0xi32>,
  rows = dense<[[], []]> : tensor<2x0xi32>,
  splat = dense<1.5> : vector<[4]xf16>,
  complex = dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i8>>,
  complex_splat = dense<(1.0, 0.0)> : tensor<2xcomplex<f32>>,
  bytes = dense<"0x0102"> : tensor<2xi8>,
  bits = dense<"0xFF"> : tensor<16xi1>,
  strings = dense<["a", "b"]> : tensor<2x!my.string>
} : () -> ()
"my.sparse"() {a = sparse<> : tensor<2xi8>, b = sparse<[[1, 0], [0, 1]], [7, 8]> : tensor<2x2xi8>} : () -> ()

// -----

"my.affine"() {
  keywords = affine_map<(mod, i32) -> (mod mod 2, --i32)>,
  simplified = affine_map<(i, j)[s] -> (s + 2 + i, (i * 4 + 8) floordiv 4, (i * 4 + j) mod 2, i - i, (i * 4) ceildiv 2)>,
  set = affine_set<(i)[n] : (i <= n, i == 2, 3 >= i)>,
  everything = affine_set<(i) : ()>
} : () -> ()

// -----

#caller = loc("main.py":3:1 to 4:9)
"my.located"() {place = loc("name"("kernel.py":1))} : () -> () loc(callsite("kernel.py":1:2 to :8 at #caller))
"my.fused"() : () -> () loc(fused<"inlined">[unknown, #caller])
"my.deferred"() : () -> () loc(#later)
#later = loc("kernel.py":9:9)

// -----

"my.resource"() {weights = dense_resource<weights> : tensor<2xi8>} : () -> ()

{-#
  dialect_resources: {
    builtin: {
      weights: "0x010000000708"
    }
  },
  external_resources: {}
#-}
