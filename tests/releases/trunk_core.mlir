// ACCEPTED: trunk
func.func @memory(%x: index, %m: memref<4xf32>, %vb: vector<4xi1>) {
  %0 = memref.alloca() alignment = 64 : memref<4xf32>
  %1 = memref.load %m[%x] nontemporal(true) alignment(16) : memref<4xf32>
  memref.store %1, %0[%x] alignment(4) : memref<4xf32>
  %2 = vector.load %m[%x] alignment = 16 : memref<4xf32>, vector<4xf32>
  vector.maskedstore %m[%x], %vb, %2 alignment = 16 : memref<4xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @odd_alignment(%x: index, %m: memref<4xf32>) {
  %0 = memref.load %m[%x] alignment(3) : memref<4xf32>
  return
}

// -----
// ACCEPTED: trunk
func.func @slices(%f: f32, %v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v offsets = [2], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %v offsets = [1], strides = [1] : vector<2xf32> into vector<4xf32>
  %2 = vector.multi_reduction <add>, %1, %f fastmath<reassoc> [0] : vector<4xf32> to f32
  return
}

// -----
// ACCEPTED: not-trunk
func.func @slice_beyond_the_end(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v offsets = [0], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %v offsets = [3], strides = [1] : vector<2xf32> into vector<4xf32>
  return
}

// -----
// ACCEPTED: trunk
func.func @floats(%f: f32) {
  %0 = arith.maximumnumf %f, %f : f32
  %1 = math.isnan %0 fastmath<ninf> : f32
  return
}

// -----
// ACCEPTED: trunk
func.func @unsigned_loop(%x: index) {
  scf.parallel unsigned (%at) = (%x) to (%x) step (%x) {
  }
  return
}

// -----
// ACCEPTED: trunk
func.func @elementwise(%t: tensor<4xf32>) {
  %0 = linalg.elementwise <exp> ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @retired_named_op(%t: tensor<4xf32>) {
  %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @dynamic_type_of_a_static_size(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<?xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @unranked_shape_of_a_known_length(%m: memref<4xf32>) {
  %0 = memref.alloca() : memref<1xi32>
  %1 = memref.reshape %m(%0) : (memref<4xf32>, memref<1xi32>) -> memref<*xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @negative_padding(%f: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[-1] high[1] {
  ^bb0(%at: index):
    tensor.yield %f : f32
  } : tensor<4xf32> to tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @dimension_reduced_twice(%f: f32, %v: vector<4xf32>) {
  %0 = vector.multi_reduction <add>, %v, %f [0, 0] : vector<4xf32> to f32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @one_sided(%a: vector<4x2x3xf32>, %b: vector<2xf32>, %sum: vector<4xf32>) {
  %0 = vector.contract {iterator_types = ["parallel", "reduction", "reduction"],
    indexing_maps = [affine_map<(i, k, l) -> (i, k, l)>, affine_map<(i, k, l) -> (k)>, affine_map<(i, k, l) -> (i)>]}
    %a, %b, %sum : vector<4x2x3xf32>, vector<2xf32> into vector<4xf32>
  return
}

// -----
// ACCEPTED: 19 trunk
func.func @scalable_expansion(%f: f32, %x: index, %m: memref<4xf32>) {
  %0 = vector.constant_mask [4] : vector<[4]xi1>
  %1 = vector.broadcast %f : f32 to vector<[4]xf32>
  %2 = vector.expandload %m[%x], %0, %1 : memref<4xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @alignment_left_open(%m: memref<f32>) {
  %0 = memref.load %m[] alignment() : memref<f32>
  return
}
