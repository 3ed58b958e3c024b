// TEXT-OF-MLIR-OPT: --convert-ub-to-llvm
// TEXT-OF-MLIR-OPT: --convert-ub-to-llvm=index-bitwidth=32

func.func @poison() -> (index, vector<2x3xf32>, tensor<2xf32>) {
  %0 = ub.poison : index
  %1 = ub.poison : vector<2x3xf32>
  %2 = ub.poison : tensor<2xf32>
  return %0, %1, %2 : index, vector<2x3xf32>, tensor<2xf32>
}

func.func @never() {
  ub.unreachable
}
