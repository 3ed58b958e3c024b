// TEXT-OF-MLIR-OPT: --pass-pipeline=builtin.module(func.func(convert-affine-for-to-gpu))
// TEXT-OF-MLIR-OPT: '--pass-pipeline=builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=1}))'
// TEXT-OF-MLIR-OPT: '--pass-pipeline=builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=0 gpu-thread-dims=2}))'

func.func @nest(%n: index, %m: index, %data: memref<?x?x?xf32>) {
  affine.for %i = 2 to %n step 4 {
    affine.for %j = max affine_map<()[s0] -> (s0, 1)>()[%m] to min affine_map<()[s0] -> (s0 floordiv 2, 64)>()[%n] {
      affine.for %k = 0 to 10 step 3 {
        %x = affine.load %data[%i, %j, %k] : memref<?x?x?xf32>
        "my.use"(%x) : (f32) -> ()
      }
    }
  }
  return
}
