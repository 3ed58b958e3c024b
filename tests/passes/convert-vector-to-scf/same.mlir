// SAME-AS-MLIR-OPT: --convert-vector-to-scf
// SAME-AS-MLIR-OPT: --convert-vector-to-scf="full-unroll lower-tensors lower-scalable"

func.func @rows(%m: memref<?x?x?xf32>, %i: index, %mask: vector<2x3xi1>, %pad: f32) {
  %v = vector.transfer_read %m[%i, %i, %i], %pad, %mask : memref<?x?x?xf32>, vector<2x3xf32>
  vector.transfer_write %v, %m[%i, %i, %i] {permutation_map = affine_map<(a, b, c) -> (c, b)>} : vector<2x3xf32>, memref<?x?x?xf32>
  return
}

func.func @column(%m: memref<?x?xi3>, %i: index, %mask: vector<3xi1>, %pad: i3) {
  %v = vector.transfer_read %m[%i, %i], %pad, %mask {permutation_map = affine_map<(a, b) -> (a)>} : memref<?x?xi3>, vector<3xi3>
  vector.print %v : vector<3xi3>
  return
}

func.func @tensor(%t: tensor<?x?xf32>, %v: vector<2x[4]xf32>, %i: index) -> tensor<?x?xf32> {
  %columns = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %r = vector.transfer_write %columns, %t[%i, %i] {in_bounds = [true, true]} : vector<[4]x2xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
