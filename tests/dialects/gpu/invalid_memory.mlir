func.func @size_missing() {
  // expected-error @below {{'gpu.alloc' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @symbol_missing() {
  // expected-error @below {{'gpu.alloc' op symbol operand count does not equal memref symbol count}}
  %0 = gpu.alloc () : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @copy_changes_the_element(%a: memref<4xf32>, %b: memref<4xf16>) {
  // expected-error @below {{'gpu.memcpy' op arguments have incompatible element type}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<4xf16>
  return
}

// -----

func.func @copy_changes_the_rank(%a: memref<?xf32>, %b: memref<2x2xf32>) {
  // expected-error @below {{'gpu.memcpy' op arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<?xf32>, memref<2x2xf32>
  return
}

// -----

func.func @shared_memory_by_number() {
  // expected-error @below {{'gpu.dynamic_shared_memory' op address space must be address_space<workgroup>}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----

func.func @shared_memory_with_a_size() {
  // expected-error @below {{'gpu.dynamic_shared_memory' op result memref type must be memref<?xi8, #gpu.address_space<workgroup>>}}
  %0 = gpu.dynamic_shared_memory : memref<64xi8, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @load_strided_rows(%m: memref<8xf16, strided<[2]>>, %i: index) {
  // expected-error @below {{expected source memref most minor dim must have unit stride}}
  %0 = gpu.subgroup_mma_load_matrix %m[%i] {leadDimension = 8 : index} : memref<8xf16, strided<[2]>> -> !gpu.mma_matrix<8x8xf16, "AOp">
  return
}

// -----

func.func @store_strided_rows(%c: !gpu.mma_matrix<8x8xf16, "COp">, %m: memref<8xf16, strided<[?]>>, %i: index) {
  // expected-error @below {{expected destination memref most minor dim must have unit stride}}
  gpu.subgroup_mma_store_matrix %c, %m[%i] {leadDimension = 8 : index} : !gpu.mma_matrix<8x8xf16, "COp">, memref<8xf16, strided<[?]>>
  return
}

// -----

func.func @store_a_factor(%a: !gpu.mma_matrix<8x8xf16, "AOp">, %m: memref<8xf16>, %i: index) {
  // expected-error @below {{expected the operand matrix being stored to have 'COp' operand type}}
  gpu.subgroup_mma_store_matrix %a, %m[%i] {leadDimension = 8 : index} : !gpu.mma_matrix<8x8xf16, "AOp">, memref<8xf16>
  return
}

// -----

func.func @multiply_a_by_a(%a: !gpu.mma_matrix<8x8xf16, "AOp">, %c: !gpu.mma_matrix<8x8xf16, "COp">) {
  // expected-error @below {{operands must be in the order AOp, BOp, COp}}
  %0 = gpu.subgroup_mma_compute %a, %a, %c : !gpu.mma_matrix<8x8xf16, "AOp">, !gpu.mma_matrix<8x8xf16, "AOp"> -> !gpu.mma_matrix<8x8xf16, "COp">
  return
}

// -----

func.func @product_of_another_shape(%a: !gpu.mma_matrix<8x4xf16, "AOp">, %b: !gpu.mma_matrix<4x16xf16, "BOp">, %c: !gpu.mma_matrix<8x8xf16, "COp">) {
  // expected-error @below {{operand shapes do not satisfy matmul constraints}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<8x4xf16, "AOp">, !gpu.mma_matrix<4x16xf16, "BOp"> -> !gpu.mma_matrix<8x8xf16, "COp">
  return
}

// -----

func.func @multiply_wide_integers(%a: !gpu.mma_matrix<8x8xi32, "AOp">, %b: !gpu.mma_matrix<8x8xi32, "BOp">, %c: !gpu.mma_matrix<8x8xi32, "COp">) {
  // expected-error @below {{'gpu.subgroup_mma_compute' op operand #0 must be gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float values, but got '!gpu.mma_matrix<8x8xi32, "AOp">'}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<8x8xi32, "AOp">, !gpu.mma_matrix<8x8xi32, "BOp"> -> !gpu.mma_matrix<8x8xi32, "COp">
  return
}

// -----

// expected-error @below {{operand expected to be one of AOp, BOp or COp}}
func.func private @unknown_role(!gpu.mma_matrix<8x8xf16, "DOp">)

// -----

// expected-error @below {{MMAMatrixType must have exactly two dimensions}}
func.func private @one_dimension(!gpu.mma_matrix<8xf16, "AOp">)

// -----

// expected-error @below {{MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64}}
func.func private @signless_bytes(!gpu.mma_matrix<8x8xi8, "AOp">)

// -----

// expected-error @below {{unknown gpu type: stream}}
func.func private @unknown_type(!gpu.stream)
