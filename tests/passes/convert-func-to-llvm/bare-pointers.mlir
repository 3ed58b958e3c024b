// TEXT-OF-MLIR-OPT: --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// TEXT-OF-MLIR-OPT: --convert-func-to-llvm

func.func private @dynamic(memref<?xf32>)

func.func @static(%m: memref<2x4xf32, strided<[8, 1], offset: 3>> {llvm.noalias}, %n: memref<f32>) -> memref<f32> {
  %0 = call @chosen(%n) : (memref<f32>) -> memref<f32>
  return %0 : memref<f32>
}

func.func @chosen(%m: memref<f32>) -> memref<f32> attributes {llvm.bareptr} {
  return %m : memref<f32>
}
