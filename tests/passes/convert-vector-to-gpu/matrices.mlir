// SAME-AS-MLIR-OPT: --convert-vector-to-gpu

!m = memref<64x48xf16>
!v = vector<16x16xf16>
#plain = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
#columns = {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
#transposed = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>],
    iterator_types = ["parallel", "parallel", "reduction"]}

func.func @orientations(%m: !m, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  %c = arith.constant dense<1.5> : !v
  %d = vector.contract #columns %a, %b, %c : !v, !v into !v
  %e = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]} : !m, !v
  %f = vector.transfer_read %m[%j, %j], %pad {in_bounds = [true, true]} : !m, !v
  %g = vector.contract #transposed %e, %f, %d : !v, !v into !v
  vector.transfer_write %g, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}

func.func @loop(%m: !m, %pad: f16, %i: index, %j: index) {
  %c = vector.broadcast %pad : f16 to !v
  %r:2 = scf.for %k = %i to %j step %j iter_args(%sums = %c, %row = %i) -> (!v, index) {
    %a = vector.transfer_read %m[%row, %k], %pad {in_bounds = [true, true]} : !m, !v
    %b = vector.transfer_read %m[%k, %j], %pad {in_bounds = [true, true]} : !m, !v
    %d = vector.contract #plain %a, %b, %sums : !v, !v into !v
    %next = arith.addi %row, %k : index
    scf.yield %d, %next : !v, index
  }
  %bias = vector.transfer_read %m[%r#1, %j], %pad {in_bounds = [true, true], permutation_map = affine_map<(r, c) -> (0, c)>} : !m, !v
  %e = arith.maximumf %r#0, %bias : !v
  %f = arith.negf %e : !v
  vector.transfer_write %f, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}

func.func @bytes(%m: memref<32x32xi8>, %out: memref<32x32xi32>, %pad: i8, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : memref<32x32xi8>, vector<16x16xi8>
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : memref<32x32xi8>, vector<16x16xi8>
  %x = arith.extsi %a : vector<16x16xi8> to vector<16x16xi32>
  %y = arith.extui %b : vector<16x16xi8> to vector<16x16xi32>
  %c = arith.constant dense<0> : vector<16x16xi32>
  %d = vector.contract #columns %x, %y, %c : vector<16x16xi32>, vector<16x16xi32> into vector<16x16xi32>
  vector.transfer_write %d, %out[%i, %j] {in_bounds = [true, true]} : vector<16x16xi32>, memref<32x32xi32>
  return
}

func.func @no_product(%m: !m, %pad: f16, %out: memref<16x16xf32>, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  %c = arith.mulf %a, %b : !v
  %d = arith.extf %c : !v to vector<16x16xf32>
  vector.transfer_write %d, %out[%i, %j] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  return
}

func.func @one_op_without_a_twin(%m: !m, %pad: f16, %i: index, %j: index) {
  %a = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, true]} : !m, !v
  %b = vector.transfer_read %m[%j, %i], %pad {in_bounds = [true, true]} : !m, !v
  %c = arith.constant dense<0.0> : !v
  %d = vector.contract #plain %a, %b, %c : !v, !v into !v
  %e = math.exp %d : !v
  vector.transfer_write %e, %m[%i, %j] {in_bounds = [true, true]} : !v, !m
  return
}
