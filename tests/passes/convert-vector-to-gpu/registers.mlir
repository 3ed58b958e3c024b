// SAME-AS-MLIR-OPT: --convert-vector-to-gpu=use-nvgpu

#plain = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
#rows = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
!shared = memref<64x64xf16, #gpu.address_space<workgroup>>
!a = vector<16x16xf16>
!b = vector<8x16xf16>
!c = vector<16x8xf16>

func.func @ldmatrix(%m: !shared, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !shared, !a
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !shared, !c
  %c = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]} : !shared, !c
  %d = vector.contract #plain %a, %b, %c : !a, !c into !c
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : !c, !shared
  return
}

func.func @slice(%m: !shared, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !shared, !a
  %wide = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(r, c) -> (c, r)>} : !shared, !a
  %b = vector.extract_strided_slice %wide {offsets = [8, 0], sizes = [8, 16], strides = [1, 1]} : !a to !b
  %c = arith.constant dense<0.0> : !c
  %d = vector.contract #rows %a, %b, %c : !a, !b into !c
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : !c, !shared
  return
}

func.func @plain_loads(%m: memref<64x64xf32>, %pad: f32, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : memref<64x64xf32>, vector<16x8xf32>
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : memref<64x64xf32>, vector<8x8xf32>
  %c = vector.transfer_read %m[%j, %j], %pad {in_bounds = [true, true]} : memref<64x64xf32>, vector<16x8xf32>
  %d = vector.contract #plain %a, %b, %c : vector<16x8xf32>, vector<8x8xf32> into vector<16x8xf32>
  vector.transfer_write %d, %m[%i, %j] {in_bounds = [true, true]} : vector<16x8xf32>, memref<64x64xf32>
  return
}
