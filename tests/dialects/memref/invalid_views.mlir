func.func @f(%a: memref<1x2xf32>) {
  // expected-error @below {{operand type 'memref<1x2xf32>' and result type 'memref<1x2xf32, strided<[7, 1]>>' are cast incompatible}}
  %0 = memref.cast %a : memref<1x2xf32> to memref<1x2xf32, strided<[7, 1]>>
  return
}

// -----

func.func @f(%a: memref<4x2xf32>) {
  // expected-error @below {{operand type 'memref<4x2xf32>' and result type 'memref<4x2xf32, strided<[3, 1]>>' are cast incompatible}}
  %0 = memref.cast %a : memref<4x2xf32> to memref<4x2xf32, strided<[3, 1]>>
  return
}

// -----

func.func @f(%a: memref<4x2xf32>) {
  // expected-error @below {{operand type 'memref<4x2xf32>' and result type 'memref<4x2xf32, strided<[2, 1], offset: 1>>' are cast incompatible}}
  %0 = memref.cast %a : memref<4x2xf32> to memref<4x2xf32, strided<[2, 1], offset: 1>>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>' are cast incompatible}}
  %0 = memref.cast %a : memref<4xf32> to memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>
  return
}

// -----

func.func @f(%a: memref<*xf32>) {
  // expected-error @below {{operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %0 = memref.cast %a : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<4xf16>' are cast incompatible}}
  %0 = memref.cast %a : memref<4xf32> to memref<4xf16>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<?xf32, 3>' are cast incompatible}}
  %0 = memref.memory_space_cast %a : memref<4xf32> to memref<?xf32, 3>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{different memory spaces specified for source type 'memref<8xf32>' and result memref type 'memref<8xf32, 1>'}}
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{different element types specified for source type 'memref<8xf32>' and result memref type 'memref<8xi32>'}}
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%a: memref<8xf32>, %i: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 8 in dim = 0}}
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [%i], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result type with offset = 5 instead of 0}}
  %0 = memref.reinterpret_cast %a to offset: [5], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [8], strides: [2] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{result #0 must be strided memref of any type values, but got 'memref<8xf32, affine_map<(d0) -> (d0 mod 2)>>'}}
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, affine_map<(d0) -> (d0 mod 2)>>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.reinterpret_cast %a to offset: [0, 0], sizes: [2, 4], strides: [4, 1] : memref<8xf32> to memref<2x4xf32>
  return
}

// -----

func.func @f(%a: memref<4x5x6xf32>) {
  // expected-error @below {{expected result type to be 'memref<1x1x6xf32, strided<[30, 6, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x6xf32, strided<[7, 1]>>'}}
  %0 = memref.subview %a[0, 0, 0] [1, 1, 6] [1, 1, 1] : memref<4x5x6xf32> to memref<1x6xf32, strided<[7, 1]>>
  return
}

// -----

func.func @f(%a: memref<8x6xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = memref.subview %a[0, 0] [2] [1] : memref<8x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8x6xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = memref.subview %a[0, 0] [2, 2] [1] : memref<8x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8x6xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = memref.subview %a[0] [2] [1] : memref<8x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected sizes to be non-negative, but got -2}}
  %0 = memref.subview %a[0] [-2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<8xf32>' and subview memref type 'memref<2xf32, 1>'}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%a: memref<8xf32, affine_map<(d0) -> (d0 mod 2)>>) {
  // expected-error @below {{base type 'memref<8xf32, affine_map<(d0) -> (d0 mod 2)>>' is not strided}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xf32, affine_map<(d0) -> (d0 mod 2)>> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<1x2xf32>'}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xf32> to memref<1x2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result element type to be 'f32', but got 'memref<2xi32>'}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xf32> to memref<2xi32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'}}
  %0 = memref.subview %a[1] [2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = memref.subview %a[8] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: 8>>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = memref.subview %a[0] [5] [2] : memref<8xf32> to memref<5xf32, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<64xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{unsupported map for base memref type 'memref<64xi8, strided<[2]>>'}}
  %0 = memref.view %a[%i][] : memref<64xi8, strided<[2]>> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<64xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<2xf32, strided<[2]>>'}}
  %0 = memref.view %a[%i][] : memref<64xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<64xi8>, %i: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<64xi8>' and view memref type 'memref<2xf32, 1>'}}
  %0 = memref.view %a[%i][] : memref<64xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%a: memref<64xi8>, %i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.view %a[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map}}
  %0 = memref.transpose %a (i, j) -> (j, j) : memref<2x3xf32> to memref<3x3xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map of same rank as the input}}
  %0 = memref.transpose %a (i) -> (i) : memref<2x3xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{result type 'memref<3x2xf32>' is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %0 = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%a: memref<?x3x?xf32, strided<[?, ?, 1], offset: ?>>) {
  // expected-error @below {{result type 'memref<3x?x?xf32>' is not equivalent to the canonical transposed input type 'memref<3x?x?xf32, affine_map<(d0, d1, d2)[s0, s1, s2] -> (d0 * s1 + s0 + d1 + d2 * s2)>>'}}
  %0 = memref.transpose %a (i, j, k) -> (j, k, i) : memref<?x3x?xf32, strided<[?, ?, 1], offset: ?>> to memref<3x?x?xf32>
  return
}
