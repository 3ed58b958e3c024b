// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = vector.load %m[%i] : memref<4xf32>, vector<2x2xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>, %i: index, %v: vector<2x2xf32>) {
  vector.store %v, %m[%i] : memref<4xf32>, vector<2x2xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<f32>) {
  %0 = vector.load %m[] : memref<f32>, vector<1xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: memref<4xf32, strided<[2]>>, %i: index) {
  %0 = vector.load %m[%i] : memref<4xf32, strided<[2]>>, vector<1xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4x4xf32, strided<[-4, 1], offset: 12>>, %i: index) {
  %0 = vector.load %m[%i, %i] : memref<4x4xf32, strided<[-4, 1], offset: 12>>, vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4x4xf32, strided<[-4, 1], offset: 12>>, %i: index, %v: vector<2xf32>) {
  vector.store %v, %m[%i, %i] : memref<4x4xf32, strided<[-4, 1], offset: 12>>, vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4xf32, strided<[-1], offset: 12>>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>) {
  %0 = vector.maskedload %m[%i], %k, %v : memref<4xf32, strided<[-1], offset: 12>>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4xf32, strided<[-1], offset: 12>>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>) {
  vector.maskedstore %m[%i], %k, %v : memref<4xf32, strided<[-1], offset: 12>>, vector<2xi1>, vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4xf32, strided<[-1], offset: 12>>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>, %x: vector<2xi32>) {
  %0 = vector.gather %m[%i][%x], %k, %v : memref<4xf32, strided<[-1], offset: 12>>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4xf32, strided<[-1], offset: 12>>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>, %x: vector<2xi32>) {
  vector.scatter %m[%i][%x], %k, %v : memref<4xf32, strided<[-1], offset: 12>>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}

// -----
// ACCEPTED: 20 21 22
func.func @f(%m: memref<4xf32>, %i: index, %k: vector<2x3xi1>, %v: vector<2x2xf32>) {
  %0 = vector.expandload %m[%i], %k, %v : memref<4xf32>, vector<2x3xi1>, vector<2x2xf32> into vector<2x2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: tensor<4xf32>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>, %x: vector<2xi32>) {
  %0 = vector.gather %m[%i][%x], %k, %v {alignment = 4} : tensor<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----
// ACCEPTED: 22
func.func @f(%m: tensor<4xf32>, %i: index, %k: vector<2xi1>, %v: vector<2xf32>, %x: vector<2xi32>) {
  %0 = vector.scatter %m[%i][%x], %k, %v {alignment = 4} : tensor<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%v: vector<2x3x4xf32>) {
  %0 = vector.shape_cast %v : vector<2x3x4xf32> to vector<3x8xf32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%v: vector<3x8xf32>) {
  %0 = vector.shape_cast %v : vector<3x8xf32> to vector<2x3x4xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%v: vector<[4]xf32>) {
  %0 = vector.shape_cast %v : vector<[4]xf32> to vector<4xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[-1] : f32 from vector<4xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%v: vector<4xf32>, %f: f32) {
  %0 = vector.insert %f, %v[-1] : f32 into vector<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0] : vector<1xf32> from vector<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%v: vector<4x1xf32>) {
  %0 = vector.extract %v[0] : f32 from vector<4x1xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%v: vector<4xf32>, %f: vector<f32>) {
  %0 = vector.insert %f, %v[0] : vector<f32> into vector<4xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%v: vector<4xf32>) {
  %0 = vector.shuffle %v, %v [0, -1] : vector<4xf32>, vector<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%v: vector<4xf32>, %i: i32) {
  %0 = vector.extractelement %v[%i : i32] : vector<4xf32>
  %1 = vector.insertelement %0, %v[%i : i32] : vector<4xf32>
  %2 = vector.splat %0 : vector<2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extractelement %v[] : vector<4xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%v: vector<f32>, %i: i32) {
  %0 = vector.extractelement %v[%i : i32] : vector<f32>
  return
}

// -----
// ACCEPTED:
func.func @f(%v: vector<2x2xf32>, %i: i32, %f: f32) {
  %0 = vector.insertelement %f, %v[%i : i32] : vector<2x2xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%v: vector<4xf32>) {
  %0 = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  %1 = vector.matrix_multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%f: f32) {
  %0 = vector.from_elements %f, %f : vector<[2]xf32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%f: vector<2xf32>) {
  %0:2 = vector.to_elements %f : vector<2xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%f: vector<2xf32>) {
  %0 = "vector.to_elements"(%f) : (vector<2xf32>) -> f32
  return
}

// -----
// ACCEPTED: 19
func.func @f(%f: vector<2xf32>) {
  %0 = vector.broadcast %f : vector<2xf32> to vector<[2]xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%f: vector<[1]xf32>) {
  %0 = vector.broadcast %f : vector<[1]xf32> to vector<4xf32>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: memref<4xf32>, %i: index, %f: f32) {
  %0 = vector.transfer_read %m[%i], %f {permutation_map = affine_map<(d) -> (0)>} : memref<4xf32>, vector<2xf32>
  return
}

// -----
// ACCEPTED: 20
func.func @f(%m: memref<f32>, %f: f32) {
  %0 = vector.transfer_read %m[], %f : memref<f32>, vector<1xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%v: vector<2xf32>, %k: vector<2xi1>) {
  %0 = vector.mask %k { arith.addf %v, %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%v: vector<2xf32>, %k: vector<2xi1>, %f: f32) {
  %0 = vector.mask %k { %1 = vector.reduction <add>, %v : vector<2xf32> into f32
    vector.yield %f : f32 } : vector<2xi1> -> f32
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%v: vector<2xf32>, %f: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(i,j) -> (i)>, affine_map<(i,j) -> (i)>, affine_map<(i,j) -> ()>], iterator_types = ["reduction", "reduction"]} %v, %v, %f : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
// ACCEPTED: 23
func.func @f() {
  %0 = vector.step : vector<4xi8>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%i: index, %v: vector<1xf32>) {
  %0 = vector.warp_execute_on_lane_0(%i)[32] args(%v : vector<1xf32>) -> (vector<1xf32>) { ^bb0(%a: vector<32xf32>):
    vector.yield %a : vector<32xf32> }
  return
}

// -----
// ACCEPTED: 19
func.func @f(%i: index) {
  vector.warp_execute_on_lane_0(%i)[32] { }
  return
}

// -----
// ACCEPTED: 19
func.func @f(%i: index, %v: vector<3x2x4xf32>) {
  %0 = vector.reshape %v, [%i, %i], [%i, %i], [4] : vector<3x2x4xf32> to vector<2x3x4xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%i: index, %v: vector<3x2x4xf32>) {
  %0 = vector.reshape %v, [%i], [%i, %i], [4] : vector<3x2x4xf32> to vector<2x3x4xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%i: index, %v: vector<3x2x4xf32>) {
  %0 = vector.reshape %v, [%i, %i], [%i, %i], [4] : vector<3x2x4xf32> to vector<2x3x5xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
#each = affine_map<(i) -> (i)>
func.func @f(%v: vector<2xf32>, %sum: f32, %m: memref<4xf32>, %i: index, %at: vector<2xi32>) {
  %mask = vector.constant_mask [1] : vector<2xi1>
  %0 = vector.gather %m[%i] [%at], %mask, %v : memref<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %1 = vector.shuffle %v, %v [0, 3] : vector<2xf32>, vector<2xf32>
  %2 = vector.multi_reduction <add>, %v, %sum [0] : vector<2xf32> to f32
  %3 = vector.from_elements %2, %2 : vector<2xf32>
  %4 = vector.contract {fastmath = #arith.fastmath<fast>, indexing_maps = [#each, #each, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %sum : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
// ACCEPTED:
func.func @f(%v: vector<2xf32>, %m: memref<4xf32>, %at: vector<2xi32>, %mask: vector<2xi1>) {
  vector.scatter %m[] [%at], %mask, %v : memref<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}
