// TEXT-OF-MLIR-OPT: --affine-loop-tile
// TEXT-OF-MLIR-OPT: --affine-loop-tile="tile-sizes=32,8 separate"

func.func @copies(%from: memref<?x?xf32>, %to: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 3 to 2003 step 2 {
      %x = affine.load %from[%i, %j] : memref<?x?xf32>
      affine.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 5 {
      %x = affine.load %from[%j, %i] : memref<?x?xf32>
      affine.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
    }
  }
  return
}
