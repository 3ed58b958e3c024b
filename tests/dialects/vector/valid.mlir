func.func @broadcast(%a: vector<1x[4]xf32>, %b: f32) {
  %0 = vector.broadcast %a : vector<1x[4]xf32> to vector<2x[3]x[4]xf32>
  %1 = vector.broadcast %b : f32 to vector<f32>
  return
}

func.func @shuffle(%a: vector<2x4xf32>, %b: vector<3x4xf32>, %c: vector<f32>) {
  %0 = vector.shuffle %a, %b [4, -1, 0] : vector<2x4xf32>, vector<3x4xf32>
  %1 = vector.shuffle %c, %c [1, 0] : vector<f32>, vector<f32>
  return
}

func.func @casts(%a: vector<2x[4]xf32>, %b: vector<2xindex>) {
  %0 = vector.shape_cast %a : vector<2x[4]xf32> to vector<[8]xf32>
  %1 = vector.bitcast %a : vector<2x[4]xf32> to vector<2x[8]xi16>
  %2 = vector.bitcast %b : vector<2xindex> to vector<4xi32>
  return
}

func.func @transpose(%a: vector<2x3x4xf32>) {
  %0 = vector.transpose %a, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  return
}

func.func @positions(%a: vector<2x3x[4]xf32>, %b: f32, %i: index) {
  %0 = vector.extract %a[%i, -1] : vector<[4]xf32> from vector<2x3x[4]xf32>
  %1 = vector.extract %a[1, 2, 3] : vector<1xf32> from vector<2x3x[4]xf32>
  %2 = vector.insert %0, %a [1, %i] : vector<[4]xf32> into vector<2x3x[4]xf32>
  %3 = vector.insert %b, %a [1, 2, 3] : f32 into vector<2x3x[4]xf32>
  return
}

func.func @elements(%a: vector<2x1xf32>) {
  %0:2 = vector.to_elements %a : vector<2x1xf32>
  %1 = vector.from_elements %0#1, %0#0 : vector<2xf32>
  return
}

func.func @interleaving(%a: vector<2x[4]xf32>, %b: vector<f32>) {
  %0 = vector.interleave %a, %a : vector<2x[4]xf32> -> vector<2x[8]xf32>
  %1 = vector.interleave %b, %b : vector<f32> -> vector<2xf32>
  %2, %3 = vector.deinterleave %a : vector<2x[4]xf32> -> vector<2x[2]xf32>
  return
}

func.func @scalable(%a: vector<[8]xf32>) {
  %0 = vector.scalable.extract %a[4] : vector<2xf32> from vector<[8]xf32>
  %1 = vector.scalable.insert %0, %a[2] : vector<2xf32> into vector<[8]xf32>
  %2 = vector.vscale
  return
}

func.func @strided_slices(%a: vector<4x6x[2]xf32>) {
  %0 = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [3, 2], strides = [1, 1]} : vector<4x6x[2]xf32> to vector<3x2x[2]xf32>
  %1 = vector.insert_strided_slice %0, %a {offsets = [0, 4, 0], strides = [1, 1, 1]} : vector<3x2x[2]xf32> into vector<4x6x[2]xf32>
  return
}

func.func @contract(%a: vector<2x3xf16>, %b: vector<3xf16>, %c: vector<2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxnumf>} %a, %b, %c {tag} : vector<2x3xf16>, vector<3xf16> into vector<2xf32>
  return
}

func.func @masked_contract(%a: vector<[2]x3xi8>, %b: vector<3xi8>, %c: vector<[2]xi8>, %d: vector<[2]x3xi1>) {
  %0 = vector.mask %d { vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<[2]x3xi8>, vector<3xi8> into vector<[2]xi8> } : vector<[2]x3xi1> -> vector<[2]xi8>
  return
}

func.func @outerproduct(%a: vector<2xf32>, %b: vector<[3]xf32>, %c: vector<2x[3]xf32>, %d: f32) {
  %0 = vector.outerproduct %a, %b, %c {kind = #vector.kind<mul>} : vector<2xf32>, vector<[3]xf32>
  %1 = vector.outerproduct %a, %d : vector<2xf32>, f32
  %2 = vector.outerproduct %a, %d, %a : vector<2xf32>, f32
  return
}

func.func @reductions(%a: vector<4xi32>, %b: vector<4x[2]xi32>, %c: vector<[2]xi32>) {
  %0 = vector.reduction <maxsi>, %a : vector<4xi32> into i32
  %1 = vector.multi_reduction <add>, %b, %c [0] : vector<4x[2]xi32> to vector<[2]xi32>
  %2:2 = vector.scan <mul>, %b, %a {inclusive = true, reduction_dim = 1} : vector<4x[2]xi32>, vector<4xi32>
  return
}

func.func @load_and_store(%a: memref<8x8xf32>, %b: memref<8xf32, strided<[2]>>, %c: memref<2xvector<4xf32>>, %i: index) {
  %0 = vector.load %a[%i, %i] : memref<8x8xf32>, vector<4xf32>
  %1 = vector.load %b[%i] : memref<8xf32, strided<[2]>>, vector<1xf32>
  vector.store %0, %c[%i] : memref<2xvector<4xf32>>, vector<4xf32>
  return
}

func.func @masked_access(%a: memref<?xf32>, %b: vector<4xi1>, %c: vector<4xf32>, %i: index) {
  %0 = vector.maskedload %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %1 = vector.expandload %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %a[%i], %b, %c : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @gather_and_scatter(%a: tensor<?xf32>, %b: vector<4xi32>, %c: vector<4xi1>, %d: vector<4xf32>, %i: index) {
  %0 = vector.mask %c { vector.gather %a[%i] [%b], %c, %d : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %1 = vector.scatter %a[%i] [%b], %c, %d : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return
}

func.func @type_cast(%a: memref<2x4xf32, strided<[4, 1]>>) {
  %0 = vector.type_cast %a : memref<2x4xf32, strided<[4, 1]>> to memref<2xvector<4xf32>>
  return
}

func.func @transfers(%a: tensor<?x?xf32>, %b: f32, %c: vector<[4]x2xi1>, %i: index) {
  %0 = vector.transfer_read %a[%i, %i], %b, %c {in_bounds = [true, true, false], permutation_map = affine_map<(i, k) -> (k, 0, i)>} : tensor<?x?xf32>, vector<2x3x[4]xf32>
  %1 = vector.transfer_read %a[%i, %i], %b : tensor<?x?xf32>, vector<4xf32>
  %2 = vector.transfer_write %1, %a[%i, %i] : vector<4xf32>, tensor<?x?xf32>
  return
}

func.func @transfers_of_vector_elements(%a: memref<?x?xvector<4xf32>>, %b: vector<4xf32>, %i: index) {
  %0 = vector.transfer_read %a[%i, %i], %b : memref<?x?xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %0, %a[%i, %i] {in_bounds = [true]} : vector<2x4xf32>, memref<?x?xvector<4xf32>>
  return
}

func.func @transfers_of_rank_zero(%a: memref<f32>, %b: f32, %c: vector<1xi1>) {
  %0 = vector.transfer_read %a[], %b, %c : memref<f32>, vector<f32>
  %1 = vector.transfer_read %a[], %b {permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<1xf32>
  return
}

func.func @making_masks(%i: index) {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %1 = vector.constant_mask [0] : vector<i1>
  %2 = vector.create_mask %i, %i : vector<2x4xi1>
  return
}

func.func @masking(%a: memref<?xf32>, %b: f32, %c: vector<4xi1>, %d: vector<4xf32>, %i: index) {
  %0 = vector.mask %c, %d { vector.transfer_read %a[%i], %b : memref<?xf32>, vector<4xf32> } {tag} : vector<4xi1> -> vector<4xf32>
  vector.mask %c { vector.transfer_write %0, %a[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %1 = vector.mask %c { vector.reduction <add>, %d : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %c { vector.outerproduct %d, %b : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
  return
}

func.func @empty_masks(%a: vector<4xi1>, %b: vector<4xf32>) {
  vector.mask %a { } : vector<4xi1>
  %0 = vector.mask %a { vector.yield %b : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
