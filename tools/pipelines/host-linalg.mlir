// Three of these passes are only mlir-opt's.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --arith-expand \
// RUN:   --convert-scf-to-cf --convert-arith-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm \
// RUN:   --convert-cf-to-llvm --reconcile-unrealized-casts

func.func @share(%amounts: tensor<16xi32>, %people: i32) -> tensor<16xi32> {
  %empty = tensor.empty() : tensor<16xi32>
  %shares = linalg.map ins(%amounts : tensor<16xi32>) outs(%empty : tensor<16xi32>) (%amount: i32, %old: i32) {
    %share = arith.ceildivsi %amount, %people : i32
    linalg.yield %share : i32
  }
  return %shares : tensor<16xi32>
}
