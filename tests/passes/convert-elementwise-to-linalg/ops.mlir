// TEXT-OF-MLIR-OPT: --convert-elementwise-to-linalg

func.func @clamp(%x: tensor<?x4xf32>, %limit: tensor<?x4xf32>, %flag: i1) -> tensor<?x4xf32> {
  %is_low = arith.cmpf olt, %x, %limit : tensor<?x4xf32>
  %low = arith.select %is_low, %x, %limit : tensor<?x4xi1>, tensor<?x4xf32>
  %either = arith.select %flag, %low, %x : tensor<?x4xf32>
  %result = math.exp %either fastmath<fast> : tensor<?x4xf32>
  return %result : tensor<?x4xf32>
}

func.func @two_results(%a: tensor<i32>, %b: tensor<i32>) -> (tensor<i32>, tensor<i1>) {
  %sum, %carry = arith.addui_extended %a, %b : tensor<i32>, tensor<i1>
  return %sum, %carry : tensor<i32>, tensor<i1>
}

func.func @left_alone(%unranked: tensor<*xf32>, %v: vector<4xf32>) -> (tensor<*xf32>, vector<4xf32>) {
  %0 = math.exp %unranked : tensor<*xf32>
  %1 = math.exp %v : vector<4xf32>
  return %0, %1 : tensor<*xf32>, vector<4xf32>
}
