// TEXT-OF-MLIR-OPT: --affine-parallelize
// TEXT-OF-MLIR-OPT: --affine-parallelize="max-nested=1 parallel-reductions"

func.func @rows(%a: memref<8x8xi32>, %zero: i32) -> i32 {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i - 1, %j] : memref<8x8xi32>
      affine.store %x, %a[%i, %j * 2] : memref<8x8xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i * 2 + 1, %j] : memref<8x8xi32>
      affine.store %x, %a[%i * 2, %j] : memref<8x8xi32>
    }
  }
  %sum = affine.for %i = 0 to 8 iter_args(%before = %zero) -> i32 {
    %x = affine.load %a[%i, 0] : memref<8x8xi32>
    %after = arith.addi %x, %before : i32
    affine.yield %after : i32
  }
  return %sum : i32
}
