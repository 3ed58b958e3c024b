// TEXT-OF-MLIR-OPT: --convert-to-llvm
// TEXT-OF-MLIR-OPT: --convert-to-llvm=filter-dialects=arith,math

func.func @f(%m: memref<4xf32>, %i: index, %v: vector<2xf32>) -> f32 {
  %x = memref.load %m[%i] : memref<4xf32>
  %y = vector.extract %v[1] : f32 from vector<2xf32>
  %sum = arith.addf %x, %y : f32
  %root = math.sqrt %sum : f32
  cf.br ^end(%root : f32)
^end(%result: f32):
  return %result : f32
}
