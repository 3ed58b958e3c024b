// TEXT-OF-MLIR-OPT: --pass-pipeline="builtin.module(func.func(affine-loop-unroll))"
// TEXT-OF-MLIR-OPT: --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2}))"

func.func @sums(%data: memref<?xf32>, %zero: f32, %n: index) -> f32 {
  %sum = affine.for %i = 0 to 5 iter_args(%before = %zero) -> f32 {
    %x = affine.load %data[%i] : memref<?xf32>
    %after = arith.addf %before, %x : f32
    affine.yield %after : f32
  }
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      affine.store %sum, %data[%i + %j] : memref<?xf32>
    }
  }
  affine.for %i = 1 to %n step 3 {
    affine.store %sum, %data[%i] : memref<?xf32>
  }
  return %sum : f32
}
