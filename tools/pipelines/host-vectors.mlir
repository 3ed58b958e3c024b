// RUN: mlir-opt %s --lower-affine --convert-vector-to-llvm --convert-scf-to-cf --convert-math-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm --finalize-memref-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-func-to-llvm --reconcile-unrealized-casts

func.func @norm(%values: memref<?xf32>, %groups: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %group = 0 to %groups iter_args(%so_far = %zero) -> f32 {
    %four = index.constant 4
    %start = index.mul %group, %four
    %part = vector.load %values[%start] : memref<?xf32>, vector<4xf32>
    %squares = arith.mulf %part, %part : vector<4xf32>
    %more = vector.reduction <add>, %squares, %so_far : vector<4xf32> into f32
    affine.yield %more : f32
  }
  %root = math.sqrt %total : f32
  affine.store %root, %values[0] : memref<?xf32>
  return %root : f32
}
