func.func @f(%a: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  %0 = vector.load %a[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>, %i: index) {
  // expected-error @below {{destination memref has lower rank than the result vector}}
  %0 = vector.load %a[%i] : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: vector<2xf32>) {
  // expected-error @below {{source memref has lower rank than the vector to store}}
  vector.store %b, %a[] : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xvector<4xf32>>, %i: index) {
  // expected-error @below {{base memref and result vector types should match}}
  %0 = vector.load %a[%i] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>, %i: index) {
  // expected-error @below {{base and result element types should match}}
  %0 = vector.load %a[%i] : memref<8xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%a: memref<8xf32>, %b: vector<2xi32>, %i: index) {
  // expected-error @below {{base and valueToStore element type should match}}
  vector.store %b, %a[%i] : memref<8xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @below {{requires 1 indices}}
  %0 = vector.load %a[] : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<4xi1>, %c: vector<4xi32>, %i: index) {
  // expected-error @below {{base and valueToStore element type should match}}
  vector.maskedstore %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<2xi1>, %c: vector<4xf32>, %i: index) {
  // expected-error @below {{expected result shape to match mask shape}}
  %0 = vector.maskedload %a[%i], %b, %c : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<4xi1>, %c: vector<2xf32>, %i: index) {
  // expected-error @below {{expected pass_thru of same type as result type}}
  %0 = vector.maskedload %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<2xi1>, %c: vector<4xf32>, %i: index) {
  // expected-error @below {{expected valueToStore dim to match mask dim}}
  vector.compressstore %a[%i], %b, %c : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<4xi1>, %c: vector<4xf32>) {
  // expected-error @below {{requires 1 indices}}
  %0 = vector.expandload %a[], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<2xi32>, %c: vector<4xi1>, %d: vector<4xf32>, %i: index) {
  // expected-error @below {{expected result dim to match indices dim}}
  %0 = vector.gather %a[%i] [%b], %c, %d : memref<?xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: vector<4xi32>, %c: vector<2xi1>, %d: vector<4xf32>, %i: index) {
  // expected-error @below {{expected valueToStore dim to match mask dim}}
  vector.scatter %a[%i] [%b], %c, %d : memref<?xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>, %b: vector<4xi32>, %c: vector<4xi1>, %d: vector<4xf32>, %i: index) {
  // expected-error @below {{requires base to be a memref or ranked tensor type}}
  %0 = vector.gather %a[%i] [%b], %c, %d : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{expects operand to be a memref with identity layout}}
  %0 = vector.type_cast %a : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%a: memref<2x4xf32>) {
  // expected-error @below {{expects result to be a memref with identity layout}}
  %0 = vector.type_cast %a : memref<2x4xf32> to memref<2xvector<4xf32>, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expects result in same memory space}}
  %0 = vector.type_cast %a : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expects result and operand with same underlying scalar type: 'memref<vector<4xi32>>'}}
  %0 = vector.type_cast %a : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expects concatenated result and operand shapes to be equal: 'memref<vector<2x2xf32>>'}}
  %0 = vector.type_cast %a : memref<4xf32> to memref<vector<2x2xf32>>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires two types}}
  %0 = vector.transfer_read %a[%i], %b : memref<?xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires memref or ranked tensor type}}
  %0 = vector.transfer_read %a[%i], %b : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires vector type}}
  vector.transfer_write %b, %a[%i] : f32, memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: f32) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %a[], %b : memref<f32>, vector<1xf32>
  return
}

// -----

func.func @f(%a: memref<?xvector<4xf32>>, %b: vector<4xf32>, %c: vector<2xi1>, %i: index) {
  // expected-error @below {{does not support masks with vector element type}}
  %0 = vector.transfer_read %a[%i], %b, %c : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: f32, %c: vector<2xi1>, %i: index) {
  // expected-error @below {{expected the same rank for the vector and the results of the permutation map}}
  %0 = vector.transfer_read %a[%i, %i], %b, %c {permutation_map = affine_map<(i, k) -> (i, k)>} : memref<?x?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32) {
  // expected-error @below {{requires 1 indices}}
  %0 = vector.transfer_read %a[], %b : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: vector<2xf32>, %i: index) {
  // expected-error @below {{should not have broadcast dimensions}}
  vector.transfer_write %b, %a[%i, %i] {permutation_map = affine_map<(i, k) -> (0)>} : vector<2xf32>, memref<?x?xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{masked attribute has been removed. Use in_bounds instead.}}
  %0 = vector.transfer_read %a[%i], %b {masked = [true]} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %0 = vector.transfer_read %a[%i], %b : memref<?xf32>, vector<3xf16>
  return
}

// -----

func.func @f(%a: memref<?xvector<4xf32>>, %b: vector<4xf32>, %i: index) {
  // expected-error @below {{requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  %0 = vector.transfer_read %a[%i], %b : memref<?xvector<4xf32>>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<?x?xvector<2x4xf32>>, %b: vector<4xf32>, %i: index) {
  // expected-error @below {{requires source vector element and vector result ranks to match.}}
  vector.transfer_write %b, %a[%i, %i] {permutation_map = affine_map<(i, k) -> (i)>} : vector<4xf32>, memref<?x?xvector<2x4xf32>>
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires a permutation_map with result dims of the same rank as the vector type}}
  %0 = vector.transfer_read %a[%i, %i], %b {permutation_map = affine_map<(i, k) -> (i, k)>} : memref<?x?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires permutation_map without symbols}}
  %0 = vector.transfer_read %a[%i], %b {permutation_map = affine_map<(i)[s] -> (i)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires a permutation_map with input dims of the same rank as the source type}}
  %0 = vector.transfer_read %a[%i], %b {permutation_map = affine_map<(i, k) -> (i)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 2}}
  %0 = vector.transfer_read %a[%i], %b {in_bounds = [true, true]} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  %0 = vector.transfer_read %a[%i, %i], %b {permutation_map = affine_map<(i, k) -> (i + k)>} : memref<?x?xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: f32, %i: index) {
  // expected-error @below {{requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %a[%i, %i], %b {permutation_map = affine_map<(i, k) -> (i, i)>} : memref<?x?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: i32) {
  // expected-error @below {{requires formal padding and source of the same elemental type}}
  %0 = "vector.transfer_read"(%a, %b) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 0, 1, 0>}> : (memref<f32>, i32) -> vector<f32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: vector<f32>) {
  // expected-error @below {{requires valid padding vector elemental type}}
  %0 = "vector.transfer_read"(%a, %b) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 0, 1, 0>}> : (memref<f32>, vector<f32>) -> vector<f32>
  return
}

// -----

func.func @f(%a: memref<vector<2xf32>>, %b: f32) {
  // expected-error @below {{requires source element type and padding type to match.}}
  %0 = "vector.transfer_read"(%a, %b) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 0, 1, 0>}> : (memref<vector<2xf32>>, f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: f32, %c: vector<2xi1>) {
  // expected-error @below {{inferred mask type ('vector<1xi1>') and mask operand type ('vector<2xi1>') don't match}}
  %0 = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 0, 1, 1>}> : (memref<f32>, f32, vector<2xi1>) -> vector<f32>
  return
}

// -----

func.func @f(%a: vector<f32>, %b: tensor<f32>) {
  // expected-error @below {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  "vector.transfer_write"(%a, %b) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (vector<f32>, tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: vector<f32>, %b: tensor<f32>) {
  // expected-error @below {{expected type of operand #1 ('tensor<f32>') to match type of corresponding result ('tensor<i32>')}}
  %0 = "vector.transfer_write"(%a, %b) <{in_bounds = [], permutation_map = affine_map<() -> ()>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (vector<f32>, tensor<f32>) -> tensor<i32>
  return
}
