// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm
// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm=use-vector-alignment
// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm=force-32bit-vector-indices=false

!row = vector<4xf32>
!tile = vector<2x4xf32>
!bits = vector<4xi1>

func.func @accesses(%m: memref<?x?xf32>, %i: index, %r: !row, %k: !bits, %at: vector<4xi32>)
    -> (!row, !row, !row, !row) {
  %a = vector.load %m[%i, %i] {nontemporal = true} : memref<?x?xf32>, !row
  vector.store %r, %m[%i, %i] {alignment = 64} : memref<?x?xf32>, !row
  %b = vector.maskedload %m[%i, %i], %k, %r : memref<?x?xf32>, !bits, !row into !row
  vector.maskedstore %m[%i, %i], %k, %r : memref<?x?xf32>, !bits, !row
  %c = vector.gather %m[%i, %i] [%at], %k, %r : memref<?x?xf32>, vector<4xi32>, !bits, !row into !row
  vector.scatter %m[%i, %i] [%at], %k, %r : memref<?x?xf32>, vector<4xi32>, !bits, !row
  %d = vector.expandload %m[%i, %i], %k, %r {alignment = 8} : memref<?x?xf32>, !bits, !row into !row
  vector.compressstore %m[%i, %i], %k, %r {alignment = 8} : memref<?x?xf32>, !bits, !row
  return %a, %b, %c, %d : !row, !row, !row, !row
}

func.func @rows(%m: memref<2x4xf32>, %i: index, %t: !tile, %k: vector<2x4xi1>, %at: vector<2x4xindex>)
    -> (!tile, memref<!tile>) {
  %a = vector.gather %m[%i, %i] [%at], %k, %t : memref<2x4xf32>, vector<2x4xindex>, vector<2x4xi1>, !tile into !tile
  %b = vector.type_cast %m : memref<2x4xf32> to memref<!tile>
  return %a, %b : !tile, memref<!tile>
}

func.func @transfers(%m: memref<16xf32>, %i: index, %r: !row, %k: !bits, %pad: f32)
    -> (!row, !row, !row) {
  %eight = arith.constant 8 : index
  %a = vector.transfer_read %m[%i], %pad, %k : memref<16xf32>, !row
  %b = vector.transfer_read %m[%eight], %pad : memref<16xf32>, !row
  %c = vector.transfer_read %m[%i], %pad {in_bounds = [true], permutation_map = affine_map<(d) -> (0)>} : memref<16xf32>, !row
  vector.transfer_write %r, %m[%i] : !row, memref<16xf32>
  vector.transfer_write %r, %m[%eight] : !row, memref<16xf32>
  return %a, %b, %c : !row, !row, !row
}

func.func @masks(%m: memref<16xf32>, %n: index, %r: !row)
    -> (vector<2x4xi1>, vector<2x4xi1>, !row) {
  %a = vector.create_mask %n, %n : vector<2x4xi1>
  %b = vector.constant_mask [1, 3] : vector<2x4xi1>
  %nine = arith.constant 9 : index
  %all = vector.create_mask %nine : !bits
  %none = vector.constant_mask [0] : !bits
  %c = vector.maskedload %m[%n], %all, %r : memref<16xf32>, !bits, !row into !row
  vector.maskedstore %m[%n], %none, %r : memref<16xf32>, !bits, !row
  return %a, %b, %c : vector<2x4xi1>, vector<2x4xi1>, !row
}
