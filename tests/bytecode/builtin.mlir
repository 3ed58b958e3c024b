#once = distinct[0]<7 : i32>
"toy.scalars"() {
  small = -3 : i8, flag = true, wide = -3 : i128, huge = 1180591620717411303424 : ui100, signed = -1 : si17, size = 5 : index,
  half = 1.5 : f16, nan = 0x7FC00001 : f32, extended = 2.5 : f80, quad = -0.1 : f128, tiny = 3.0 : f8E5M2, brain = 1.0 : bf16,
  text = "a\22b\00\FF\n", typed = "x" : i32, "odd key" = unit, symbol = @a::@"b c"::@d, nested = [{a = [1, 2.0]}, [], {}],
  same = [#once, #once, distinct[1]<7 : i32>, distinct[2]<>], foreign = #toy.thing<distinct[9]<>, "x">
} : () -> ()
"toy.elements"() {
  bits = dense<[true, false, true, true, false, false, false, false, true, true]> : tensor<10xi1>,
  all = dense<true> : tensor<10xi1>, first = dense<[true, false]> : vector<2xi1>, nibbles = dense<[-8, 7]> : tensor<2xi4>,
  splat = dense<2.5> : tensor<1000x1000xf32>, empty = dense<> : tensor<0x3xf32>, places = dense<[[1], [-2]]> : tensor<2x1xindex>,
  pairs = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, short = dense<[1.0, 2.0]> : tensor<2xtf32>,
  words = dense<["a", "bc"]> : tensor<2x!toy.string>, word = dense<"a"> : tensor<3x!toy.string>,
  few = sparse<[[0, 1], [2, 3]], [5, 6]> : tensor<3x4xi32>, none = sparse<> : tensor<2xf32>,
  many = dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465"> : tensor<102xi8>,
  stored = dense_resource<weights> : tensor<2xi32>, declared = dense_resource<elided> : tensor<2xi32>,
  flags = array<i1: true, false>, reals = array<f64: -1.5>, shorts = array<i16: -1, 2>, nothing = array<i32>
} : () -> ()
"toy.maps"() {
  general = affine_map<(d0, d1)[s0] -> (d0 + 5, d1 * s0, d0 mod 7, d1 floordiv 9, d0 ceildiv 11 - d1)>,
  identity = affine_map<(d0, d1) -> (d0, d1)>, turned = affine_map<(d0, d1, d2) -> (d2, d0, d1)>,
  projected = affine_map<(d0, d1, d2) -> (d2, d0)>, void = affine_map<() -> ()>,
  set = affine_set<(d0)[s0] : (d0 - 3 >= 0, s0 == 0)>, strides = strided<[?, 1], offset: 4>,
  place = loc(callsite("f"("a.py":1:2) at fused<loc("m")>["b.py":3:4, "g"])), nowhere = loc(unknown)
} : () -> ()
%types:15 = "toy.types"() : () -> (
  none, tuple<i1, tuple<>>, (i32) -> (() -> ()), memref<2x?xf32>, memref<4xf32, strided<[2]>, 3>, memref<*xi8, "far">, memref<*xi8>,
  tensor<*xf64>, tensor<?xf8E4M3FN, "code">, vector<2x[4]xf16>, vector<f32>, !toy.box<i32>, memref<f32>, f8E5M2FNUZ, f8E4M3B11FNUZ)
"toy.graph"() <{kept = 1}> ({
  %early = "toy.use"(%late, %types#3) : (i32, memref<2x?xf32>) -> i32
  %late = "toy.use"(%early, %early) : (i32, i32) -> i32
}, {}, {
^entry:
}) : () -> ()
func.func @branches(%flag: i1, %x: i32 {toy.note}, %data: memref<8x8xf32>) -> i32 {
  %view = memref.subview %data[1, 2] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 10>>
  cf.br ^define
^use(%y: i32, %z: i32):
  %sum = arith.addi %later, %y overflow<nsw> : i32
  %again = arith.muli %y, %later : i32
  cf.cond_br %flag, ^use(%sum, %z : i32, i32), ^end
^define:
  %later = arith.addi %x, %x : i32
  cf.br ^use(%later, %x : i32, i32)
^end:
  return %later : i32
}
{-#
  dialect_resources: {builtin: {weights: "0x100000000100000002000000"}},
  external_resources: {tool: {flag: true, note: "text", data: "0x0800000001"}}
#-}
