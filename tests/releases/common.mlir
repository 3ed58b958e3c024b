// ACCEPTED: 19 20 21 22 23 trunk
func.func @sum(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}

// -----
// ACCEPTED: not-trunk
func.func @mistake(%a: f32) -> f32 {
  %b = arith.addi %a, %a : f32
  return %b : f32
}

// -----
// ACCEPTED: 19
func.func @show(%count: i32) {
  gpu.printf "count %d\n" %count : i32
  return
}

// -----
// ACCEPTED: 23 trunk
func.func @vote(%mine: i1) -> i32 {
  %votes = gpu.ballot %mine : i32
  return %votes : i32
}

// -----
// The text reads alike in 22, which implies another type for the operand.
// ACCEPTED: 23 trunk
// LINES DIFFER
func.func @places(%flat: vector<4xindex>) -> vector<4xindex> {
  %place:2 = affine.delinearize_index %flat into (4, 8) : vector<4xindex>, vector<4xindex>
  return %place#0 : vector<4xindex>
}

// -----
// The fault is in the body that 22 implies.
// ACCEPTED: 19 20 21
// LINES DIFFER
func.func @converting(%value: i32, %into: tensor<8xf32>) -> tensor<8xf32> {
  %filled = linalg.fill ins(%value : i32) outs(%into : tensor<8xf32>) -> tensor<8xf32>
  return %filled : tensor<8xf32>
}

// -----
// ACCEPTED: 19
// LINES DIFFER
func.func @continued(%count: i32) {
  gpu.printf "count %d"
      %count : i32
  return
}
