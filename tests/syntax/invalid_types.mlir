// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"my.op"() : () -> (i16777216)

// -----

// expected-error @+1 {{invalid integer width}}
"my.op"() : () -> (i4294967296)

// -----

// expected-error @+1 {{expected non-function type}}
"my.op"() : () -> (si)

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"my.op"() : () -> (vector<4>)

// -----

// expected-error @+1 {{invalid dimension}}
"my.op"() : () -> (vector<[4]x[?]xf32>)

// -----

// expected-error @+1 {{missing ']' closing scalable dimension}}
"my.op"() : () -> (vector<[4xf32>)

// -----

// expected-error @+1 {{vector types must have positive constant sizes but got 0}}
"my.op"() : () -> (vector<0xf32>)

// -----

// expected-error @+1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"my.op"() : () -> (vector<4xvector<4xf32>>)

// -----

// expected-error @+1 {{expected '>' in vector type}}
"my.op"() : () -> (vector<4xf32)

// -----

// expected-error @+1 {{expected '<' in vector type}}
"my.op"() : () -> (vector 4)

// -----

// expected-error @+1 {{vector types must have positive constant sizes but got 0, 4}}
"my.op"() : () -> (vector<0x4xf32>)

// -----

// expected-error @+1 {{expected '>' in tensor type}}
"my.op"() : () -> (tensor<4xf32, 1, 2>)

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
"my.op"() : () -> (tensor<*xf32, "e">)

// -----

// expected-error @+1 {{invalid tensor element type}}
"my.op"() : () -> (tensor<4xtensor<f32>>)

// -----

// expected-error @+1 {{expected list element}}
"my.op"() : () -> (memref<4xf32,>)

// -----

// expected-error @+1 {{expected ',' or '>' in memref type}}
"my.op"() : () -> (memref<4xf32 1>)

// -----

// expected-error @+1 {{multiple memory spaces specified in memref type}}
"my.op"() : () -> (memref<4xf32, 1, 2>)

// -----

// expected-error @+1 {{expected memory space to be last in memref type}}
"my.op"() : () -> (memref<4xf32, 1, strided<[1]>>)

// -----

// expected-error @+1 {{expected the number of strides to match the rank}}
"my.op"() : () -> (memref<4xf32, strided<[1, 1]>>)

// -----

// expected-error @+1 {{expected '['}}
"my.op"() : () -> (memref<4xf32, strided<>>)

// -----

// expected-error @+1 {{expected 'offset' after comma}}
"my.op"() : () -> (memref<4xf32, strided<[1], >>)

// -----

// expected-error @+1 {{expected ':' after 'offset'}}
"my.op"() : () -> (memref<4xf32, strided<[1], offset>>)

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
"my.op"() : () -> (memref<4xf32, strided<[1], offset: >>)

// -----

// expected-error @+1 {{expected ','}}
"my.op"() : () -> (memref<4xf32, strided<[1] offset: 1>>)

// -----

// expected-error @+1 {{expected ']'}}
"my.op"() : () -> (memref<4xf32, strided<[1 2]>>)

// -----

// expected-error @+1 {{expected '<' after 'strided'}}
"my.op"() : () -> (memref<4xf32, strided[1]>)

// -----

// expected-error @+1 {{cannot have affine map for unranked memref type}}
"my.op"() : () -> (memref<*xf32, strided<[1]>>)

// -----

// expected-error @+1 {{unsupported memory space Attribute}}
"my.op"() : () -> (memref<*xf32, 1.0>)

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
"my.op"() : () -> (memref<4xf32, affine_map<(i, j) -> (i)>>)

// -----

// expected-error @+1 {{invalid memref element type}}
"my.op"() : () -> (memref<4xtensor<f32>>)

// -----

// expected-error @+1 {{undefined symbol alias id 'undefined'}}
"my.op"() : () -> (memref<4xf32, #undefined>)

// -----

// expected-error @+1 {{invalid element type for complex}}
"my.op"() : () -> (complex<index>)

// -----

// expected-error @+1 {{expected '>' in complex type}}
"my.op"() : () -> (complex<f32)

// -----

// expected-error @+1 {{expected '<' in complex type}}
"my.op"() : () -> (complex f32)

// -----

// expected-error @+1 {{expected '>' in tuple type}}
"my.op"() : () -> (tuple<i32 i32>)

// -----

// expected-error @+1 {{expected '<' in tuple type}}
"my.op"() : () -> (tuple)

// -----

// expected-error @+1 {{expected ')'}}
"my.op"() : () -> (() -> () -> ())

// -----

// expected-error @+1 {{expected '->' in function type}}
"my.op"() : () -> ((i32) i32)

// -----

// expected-error @+1 {{invalid type identifier}}
"my.op"() : () -> (!)

// -----

// expected-error @+1 {{unbalanced '<' character in pretty dialect name}}
"my.op"() : () -> (!my.bar<)

// -----

// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"my.op"() : () -> (!my.bar<(]>)

// -----

// expected-error @+1 {{expected '"' in string literal}}
"my.op"() : () -> (!my.bar<"a>)

// -----

// expected-error @+1 {{invalid dialect namespace '"a-b"'}}
"my.op"() : () -> (!a-b.c)

// -----

// expected-error @+1 {{dialect 'builtin' provides no type parsing hook}}
"my.op"() : () -> (!builtin.my)

// -----

// expected-error @+1 {{dialect 'func' provides no type parsing hook}}
"my.op"() : () -> (!func.my)

// -----

// expected-error @+1 {{dialect 'arith' provides no type parsing hook}}
"my.op"() : () -> (!arith.my<>)

// -----

// expected-error @+1 {{dialect 'scf' provides no type parsing hook}}
"my.op"() : () -> (!scf<"x">)
